import { bayesClassifier, parzen } from "@densitas/core";
import type { ModelEntry } from "./catalog.ts";

/** Parzen windows. They take no part in the default ranking, since their model holds the training rows. */
export const parzenEntry: ModelEntry = {
  name: "parzen",
  description: "a kernel at every row; without options it transforms and adapts to the data",
  options: ["kernel", "bandwidth"],
  density: parzen,
  classifier: (settings) => bayesClassifier(parzen(settings)),
};
