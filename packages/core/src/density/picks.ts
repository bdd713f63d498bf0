import { countDraws } from "../families/count-quantiles.ts";
import type { Random } from "../numeric/random.ts";
import { indexAtShare, runningTotals } from "../numeric/totals.ts";

/** This many indices, with probabilities in proportion to the weights, of which one at least is above 0. */
export function weightedPicks(weights: ArrayLike<number>, count: number, random: Random): Float64Array {
  const totals = runningTotals(weights);
  const law = {
    cdf: (index: number): number => totals[index + 1] / totals[weights.length],
    quantile: (p: number): number => indexAtShare(totals, p),
  };
  return countDraws(law, count, random);
}
