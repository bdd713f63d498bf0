import { type Family, normal, uniform } from "@densitas/core";
import { builtInLoaders } from "../saving/built-in.ts";
import type { Catalog } from "./catalog.ts";
import { familyEntry, gaussianEntries } from "./parametric.ts";

/** The models that come with densitas. */
export function builtInCatalog(): Catalog {
  return {
    models: [...([normal, uniform] as unknown as Family[]).map(familyEntry), ...gaussianEntries],
    loaders: builtInLoaders(),
  };
}
