import type { Variable } from "@densitas/schemas";
import { type Data, toPoints } from "../data/convert.ts";
import type { Density } from "./density.ts";

/** The same density with its columns named, so that it reads records by name and not by the order of their keys. */
export function withVariables<Model extends Density>(density: Model, variables?: readonly Variable[]): Model {
  if (!variables) return density;
  const logDensities = (data: Data): Float64Array => density.logDensities(toPoints(data, density.dimension, variables));
  const logDensity: Density["logDensity"] = (point) =>
    typeof point === "object" ? logDensities([point] as Data)[0] : density.logDensity(point);
  return { ...density, variables, logDensity, logDensities };
}
