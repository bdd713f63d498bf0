import type { Sample } from "../data/sample.ts";
import { sortedTally, tallyQuantiles } from "../data/tally.ts";
import { range } from "../numeric/arrays.ts";

type Params = { df: number; location: number; scale: number };

/** The most stretches of the values that are tried. */
const MOST_STRETCHES = 200;

/**
 * With df below 1, the likelihood of Student's t can peak on any cluster that holds a share df / (df + 1) of the rows.
 * These starts cover the overlapping stretches of that share.
 */
export function studentPeaks({ columns: [values], weights }: Sample, fix: Partial<Params>): Params[] {
  const { df = 1 } = fix;
  if (df >= 1 || fix.location !== undefined || fix.scale !== undefined) return [];
  const data = sortedTally(values, weights);
  const share = df / (df + 1);
  const count = Math.min(MOST_STRETCHES, Math.ceil(8 / share));
  const quantilesAt = (offset: number): number[] =>
    tallyQuantiles(
      data,
      range(count + 1).map((index) => ((1 - share) * index) / count + offset),
    );
  const [lows, middles, highs] = [0, share / 2, share].map(quantilesAt);
  return middles
    .map((location, at) => ({ df, location, scale: (highs[at] - lows[at]) / 2 }))
    .filter(({ scale }, at) => scale > 0 && (lows[at] !== lows[at - 1] || highs[at] !== highs[at - 1]));
}
