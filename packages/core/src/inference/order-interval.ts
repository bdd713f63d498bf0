import { type Tally, tallyQuantiles } from "../data/tally.ts";
import { logBetaTail } from "../numeric/incomplete.ts";
import { invertCounts } from "../numeric/roots.ts";
import type { Interval } from "./profile.ts";

/**
 * An interval for a quantile that assumes no model. The number of values below the quantile is binomial, so the interval
 * runs between the values whose ranks are that binomial's own quantiles. An end is open where the data does not reach.
 */
export function orderInterval(data: Tally, p: number, level: number): Interval {
  const n = Math.round(data.total);
  const tail = (count: number, upper: boolean): number => {
    if (count < 0) return upper ? 1 : 0;
    if (count >= n) return upper ? 0 : 1;
    return Math.exp(logBetaTail(count + 1, n - count)(p, 1 - p, !upper));
  };
  const binomial = { cdf: (count: number) => tail(count, false), survival: (count: number) => tail(count, true) };
  const [first, last] = [(1 - level) / 2, (1 + level) / 2].map((share) =>
    invertCounts(binomial, share, Math.round(n * p)),
  );
  const [low, high] = tallyQuantiles(data, [first / n, (last + 1) / n]);
  return [first < 1 ? -Infinity : low, last >= n ? Infinity : high];
}
