import { families } from "@densitas/core";
import { builtInLoaders } from "../saving/built-in.ts";
import { autoEntry } from "./auto.ts";
import type { Catalog } from "./catalog.ts";
import { categoricalEntry, familyEntry, gaussianEntries } from "./parametric.ts";
import { parzenEntry } from "./parzen.ts";
import { shapeEntries } from "./shapes.ts";

/** The models that come with densitas. */
export function builtInCatalog(): Catalog {
  return {
    models: [
      autoEntry,
      ...families.map(familyEntry),
      categoricalEntry,
      ...gaussianEntries,
      ...shapeEntries,
      parzenEntry,
    ],
    loaders: builtInLoaders(),
  };
}
