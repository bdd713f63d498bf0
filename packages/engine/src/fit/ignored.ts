import type { Density } from "@densitas/core";

/** The columns that a normal, a Student t or a mixture of normals leaves out, as constant or redundant in training. */
export function ignoredColumns(model: Density): readonly number[] {
  const { ignored, components } = model as { ignored?: readonly number[]; components?: readonly Density[] };
  return ignored ?? (components ? ignoredColumns(components[0]) : []);
}
