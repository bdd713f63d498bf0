import type { Counts } from "@densitas/schemas";
import type { Sample } from "../data/sample.ts";
import { eachLane } from "../vector/lanes.ts";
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
    const size = Math.min(16384, 8 + (column.length >> 2));
    const [dense, places] = [scratch.reserve(4 * size + 4), scratch.block(1)];
    scratch.view(dense, 4 * size).fill(0);
    eachLane(column, weights, ({ rows, weights: beside = 0 }, x, start) => {
      const allSmall = scratch.kernels.placeWholes(x, rows, size, places);
      scratch.kernels.countPlaces(places, rows, beside, dense);
      for (let row = start; !allSmall && row < start + rows; row++) {
        const value = column[row];
        if (!(value >>> 0 === value && value < size)) add(value, weights ? weights[row] : 1);
      }
    });
    const { numbers } = scratch;
    for (let value = 0, at = dense >>> 3; value < size; value++, at += 4) {
      const weight = numbers[at] + numbers[at + 1] + numbers[at + 2] + numbers[at + 3];
      if (weight > 0) add(value, weight);
    }
  });
  const values = Array.from(Float64Array.from(sparse.keys()).sort());
  const categories = variables?.[0]?.categories;
  return {
    kind: "counts",
    values: categories ? values.map((code) => categories[code]) : values,
    weights: values.map((value) => sparse.get(value) ?? 0),
  };
}
