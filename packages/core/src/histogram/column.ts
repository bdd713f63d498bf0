import type { Sample } from "../data/sample.ts";
import { type Scratch, withScratch } from "../vector/scratch.ts";
import type { Axis } from "./axis.ts";

/** Rows of one column that are handled at a time. */
const STRETCH = 2048;

/** Visits one column and its weights, which are at 0 if there are none, a stretch of rows at a time. */
export function eachStretch(
  scratch: Scratch,
  { columns: [values], weights, size }: Sample,
  visit: (input: number, rows: number, weights: number) => void,
): void {
  const [input, beside] = [scratch.reserve(STRETCH + 8), weights ? scratch.reserve(STRETCH + 8) : 0];
  for (let start = 0; start < size; start += STRETCH) {
    const rows = Math.min(STRETCH, size - start);
    scratch.load(values, start, rows, input);
    if (weights) scratch.load(weights, start, rows, beside);
    visit(input, rows, beside);
  }
}

/** The least and the greatest value of one column. */
export function endsOf({ columns, size }: Sample): number[] {
  return withScratch((scratch) => {
    const ends = scratch.store([Infinity, -Infinity]);
    eachStretch(scratch, { columns, size }, (input, rows) => scratch.kernels.widenEnds(input, rows, ends));
    return [...scratch.view(ends, 2)];
  });
}

/** Of one column: the weight outside the edges, and then that in each bin. */
export function countBins(axis: Axis, sample: Sample): Float64Array {
  return withScratch((scratch) => {
    const [edges, counts] = [scratch.store(axis.edges), scratch.store(new Float64Array(axis.count + 1))];
    eachStretch(scratch, sample, (input, rows, weights) =>
      scratch.kernels.countInBins(input, rows, weights, edges, axis.count, counts),
    );
    return scratch.view(counts, axis.count + 1).slice();
  });
}
