import { countQuantiles } from "../families/count-quantiles.ts";
import type { Random } from "../numeric/random.ts";
import { countAtMost, runningTotals } from "../numeric/totals.ts";
import { drawLanes } from "../vector/random-lanes.ts";
import { withScratch } from "../vector/scratch.ts";

/** This many indices, with probabilities in proportion to the weights, of which one at least is above 0. */
export function weightedPicks(weights: ArrayLike<number>, count: number, random: Random): Float64Array {
  const totals = runningTotals(weights);
  const { length } = weights;
  const law = {
    cdf: (index: number): number => totals[index + 1] / totals[length],
    quantile: (p: number): number => Math.min(length, countAtMost(totals, p * totals[length])) - 1,
  };
  return withScratch((scratch) => {
    const invert = countQuantiles(scratch, law, count);
    return drawLanes(count, random, (lanes) => invert(lanes, lanes.uniform()));
  });
}
