import type { Sample } from "../data/sample.ts";
import { eachLane } from "../vector/lanes.ts";
import { withScratch } from "../vector/scratch.ts";
import type { Axis } from "./axis.ts";

/** The least and the greatest value of one column. */
export function endsOf({ columns: [values] }: Sample): number[] {
  return withScratch((scratch) => {
    const ends = scratch.store([Infinity, -Infinity]);
    scratch.eachBlock([values], (input, rows) => scratch.kernels.widenEnds(input, rows, ends));
    return [...scratch.view(ends, 2)];
  });
}

/** Of one column: the weight outside the edges, and then that in each bin. */
export function countBins(axis: Axis, { columns: [values], weights }: Sample): Float64Array {
  return withScratch((scratch) => {
    const [edges, counts] = [scratch.store(axis.edges), scratch.store(new Float64Array(axis.count + 1))];
    eachLane(values, weights, (lanes, x) =>
      scratch.kernels.countInBins(x, lanes.rows, lanes.weights ?? 0, edges, axis.count, counts),
    );
    return scratch.view(counts, axis.count + 1).slice();
  });
}
