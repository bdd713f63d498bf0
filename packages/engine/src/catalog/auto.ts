import { autoClassifier } from "@densitas/core";
import type { ModelEntry } from "./catalog.ts";

/** The default of `train`. */
export const autoEntry: ModelEntry = {
  name: "auto",
  description: "a blend of class densities, chosen and tempered on held-out rows",
  options: [],
  classifier: ({ seed }) => autoClassifier({ seed }),
};
