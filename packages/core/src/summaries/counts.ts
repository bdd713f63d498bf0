import type { Counts } from "@densitas/schemas";
import type { Sample } from "../data/sample.ts";
import { eachStretch } from "../histogram/column.ts";
import { withScratch } from "../vector/scratch.ts";

/** The weight of each distinct value of the first column, in ascending order. Categories go by name, so that shards merge. */
export function tally({
  columns: [column],
  weights,
  variables,
}: Pick<Sample, "columns" | "weights" | "variables">): Counts {
  const sparse = new Map<number, number>();
  const add = (value: number, weight: number): unknown => sparse.set(value, (sparse.get(value) ?? 0) + weight);
  withScratch((scratch) => {
    // Small whole numbers are counted by index, which is many times quicker than a map.
    const size = Math.min(65536, 8 + column.length);
    const dense = scratch.reserve(size);
    scratch.view(dense, size).fill(0);
    eachStretch(scratch, { columns: [column], weights, size: column.length }, (input, rows, beside) => {
      const left = scratch.kernels.countWholes(input, rows, beside, size, dense);
      const { numbers } = scratch;
      for (let row = 0; row < left; row++) add(numbers[input / 8 + row], beside ? numbers[beside / 8 + row] : 1);
    });
    const counts = scratch.view(dense, size);
    for (let index = 0; index < size; index++) if (counts[index] > 0) add(index, counts[index]);
  });
  const values = Array.from(Float64Array.from(sparse.keys()).sort());
  const categories = variables?.[0]?.categories;
  return {
    kind: "counts",
    values: categories ? values.map((code) => categories[code]) : values,
    weights: values.map((value) => sparse.get(value) ?? 0),
  };
}
