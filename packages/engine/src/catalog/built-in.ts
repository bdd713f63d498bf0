import { autoClassifier, families } from "@densitas/core";
import { builtInLoaders } from "../saving/built-in.ts";
import type { Catalog, ModelEntry } from "./catalog.ts";
import { familyEntry, parametricEntries } from "./parametric.ts";
import { shapeEntries } from "./shapes.ts";

const autoEntry: ModelEntry = {
  name: "auto",
  description: "a blend of class densities, chosen and tempered on held-out rows",
  options: [],
  classifier: ({ seed }) => autoClassifier({ seed }),
};

let catalog: Catalog | undefined;

/** The models that come with densitas. Every call gives the same entries, which tells them from a plugin's. */
export function builtInCatalog(): Catalog {
  catalog ??= {
    models: [autoEntry, ...families.map(familyEntry), ...parametricEntries(), ...shapeEntries],
    loaders: builtInLoaders(),
  };
  return catalog;
}
