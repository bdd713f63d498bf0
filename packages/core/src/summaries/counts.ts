import type { Counts } from "@densitas/schemas";
import type { Sample } from "../data/sample.ts";

/** The weight of each distinct value of the first column, in ascending order. Categories go by name, so that shards merge. */
export function tally({
  columns: [column],
  weights,
  variables,
}: Pick<Sample, "columns" | "weights" | "variables">): Counts {
  // Small whole numbers are counted by index, which is many times quicker than a map.
  const dense = new Float64Array(Math.min(65536, 8 + column.length));
  const sparse = new Map<number, number>();
  let top = -1;
  for (let row = 0; row < column.length; row++) {
    const value = column[row];
    const weight = weights ? weights[row] : 1;
    const index = value | 0;
    if (index === value && index >= 0 && index < dense.length) {
      dense[index] += weight;
      if (index > top) top = index;
    } else sparse.set(value, (sparse.get(value) ?? 0) + weight);
  }
  for (let index = 0; index <= top; index++) if (dense[index] > 0) sparse.set(index, dense[index]);
  const values = Array.from(Float64Array.from(sparse.keys()).sort());
  const categories = variables?.[0]?.categories;
  return {
    kind: "counts",
    values: categories ? values.map((code) => categories[code]) : values,
    weights: values.map((value) => sparse.get(value) ?? 0),
  };
}
