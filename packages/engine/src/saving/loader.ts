import { type ClassModel, DensitasError, type Density } from "@densitas/core";
import { quoted } from "@densitas/core/internal";
import type { Saved } from "@densitas/schemas";
import type * as z from "zod/mini";
import { validate } from "../validate.ts";

/** How deep saved models may lie inside one another. */
const MAX_NESTING = 16;

/** Loads the models that lie inside another. */
export interface Nested {
  density(saved: Saved): Density;
  classModel(saved: Saved): ClassModel;
}

/** Rebuilds one kind of density or class model from its JSON form. */
export interface Loader {
  readonly kind: string;
  /** The shape of its JSON form, where that is declared. */
  readonly schema?: object;
  load(saved: Saved, nested: Nested): Density | ClassModel;
}

/** Checks the shape of a model file, or of the part of one at this place. */
export function validateSaved<Shape>(schema: z.ZodMiniType<Shape>, saved: unknown, ...place: string[]): Shape {
  return validate(
    schema,
    saved,
    (path, problem) => new DensitasError("invalid-model", `${[...place, ...path].join(".")}: ${problem}`),
  );
}

/** A loader whose schema checks the shape; `build` checks the mathematics. */
export function loader<Shape>(
  kind: string,
  schema: z.ZodMiniType<Shape>,
  build: (saved: Shape, nested: Nested) => Density | ClassModel,
): Loader {
  return {
    kind,
    schema,
    load: (saved, nested) => build(validateSaved(schema, saved, kind), nested),
  };
}

/** Loads saved models of any of these kinds. A file names kinds, never code. */
export function loadingWith(loaders: readonly Loader[], depth = 0): Nested {
  const load = (saved: Saved): Density | ClassModel => {
    if (depth > MAX_NESTING) throw new DensitasError("limit-exceeded", `models lie more than ${MAX_NESTING} deep`);
    const found = loaders.find(({ kind }) => kind === saved.kind);
    if (!found)
      throw new DensitasError(
        "unknown-kind",
        `this model is of the kind ${quoted(saved.kind)}, which needs the plugin that made it, or a newer densitas`,
      );
    return found.load(saved, loadingWith(loaders, depth + 1));
  };
  return {
    density(saved) {
      const model = load(saved);
      if ("classCount" in model)
        throw new DensitasError("invalid-model", `${saved.kind} stands where a density should`);
      return model;
    },
    classModel(saved) {
      const model = load(saved);
      if (!("classCount" in model))
        throw new DensitasError("invalid-model", `${saved.kind} stands where the classes should`);
      return model;
    },
  };
}
