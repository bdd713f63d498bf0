import { families } from "@densitas/core";
import { builtInLoaders } from "../saving/built-in.ts";
import type { Catalog } from "./catalog.ts";
import { categoricalEntry, familyEntry, gaussianEntries } from "./parametric.ts";
import { parzenEntry } from "./parzen.ts";

/** The models that come with densitas. */
export function builtInCatalog(): Catalog {
  return {
    models: [...families.map(familyEntry), categoricalEntry, ...gaussianEntries, parzenEntry],
    loaders: builtInLoaders(),
  };
}
