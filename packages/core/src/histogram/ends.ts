import type { Sample } from "../data/sample.ts";
import { withScratch } from "../vector/scratch.ts";

/** The least and the greatest value of one column. */
export function endsOf({ columns: [values] }: Sample): number[] {
  return withScratch((scratch) => {
    const ends = scratch.store([Infinity, -Infinity]);
    scratch.eachBlock([values], (input, rows) => scratch.kernels.widenEnds(input, rows, ends));
    return [...scratch.view(ends, 2)];
  });
}
