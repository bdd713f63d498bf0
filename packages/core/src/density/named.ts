import type { Variable } from "@densitas/schemas";
import { type Data, toPoints } from "../data/convert.ts";
import { DensitasError } from "../errors.ts";
import type { Density } from "./density.ts";

/** The same density with its columns named, so that it reads records by name and not by the order of their keys. */
export function withVariables<Model extends Density>(density: Model, variables?: readonly Variable[]): Model {
  if (!variables) return density;
  const logDensities = (data: Data): Float64Array => density.logDensities(toPoints(data, density.dimension, variables));
  const logDensity: Density["logDensity"] = (point) =>
    typeof point === "object" ? logDensities([point] as Data)[0] : density.logDensity(point);
  return { ...density, variables, logDensity, logDensities };
}

/** The variables of densities that are set side by side. Refuses those that name their columns or their values differently. */
export function sharedVariables(densities: readonly Density[]): readonly Variable[] | undefined {
  const named = densities.flatMap(({ variables }) => (variables ? [variables] : []));
  // Values that are words go by their place in the list.
  const worded = densities
    .map((density) => Reflect.get(density, "values"))
    .filter((values) => Array.isArray(values) && typeof values[0] === "string");
  const agree = (lists: readonly unknown[]): boolean => new Set(lists.map((list) => JSON.stringify(list))).size <= 1;
  // One column of numbers cannot be mistaken, whatever it is called.
  const plain = named.every((variables) => variables.length === 1 && !variables[0].categories);
  const same = agree(named);
  if (agree(worded) && (plain || same)) return same ? named[0] : undefined;
  const message = "the densities must have the same columns and the same categories, in the same order";
  throw new DensitasError("invalid-parameter", message);
}
