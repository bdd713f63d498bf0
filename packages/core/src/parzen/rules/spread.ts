import type { Tally } from "../../data/tally.ts";
import { median } from "../../numeric/median.ts";

/** The quantile that interpolates between ranks, as R's and numpy's defaults do on the repeated rows. */
function rankQuantile({ values, weights, total }: Tally, share: number): number {
  const unit = Math.min(1, total / values.length);
  const rank = share * (total - unit);
  let [index, below] = [0, weights[0]];
  while (below <= rank && index < values.length - 1) below += weights[++index];
  const past = Math.max(0, rank + unit - below) / unit;
  return values[index] + past * (values[Math.min(index + 1, values.length - 1)] - values[index]);
}

/** The standard deviation, with N − 1. Weights that do not add up to two rows are taken as shares, with N. */
function standardDeviation({ values, weights, total }: Tally): number {
  // In units of the range, the squares neither overflow nor vanish.
  const unit = 2 ** Math.round(Math.log2(values[values.length - 1] / 2 - values[0] / 2));
  // Taken from a value in the middle, the offsets keep their digits however far from zero the data lies.
  const origin = values[values.length >> 1] / unit;
  let mean = 0;
  for (let index = 0; index < values.length; index++) mean += weights[index] * (values[index] / unit - origin);
  mean /= total;
  let scatter = 0;
  for (let index = 0; index < values.length; index++) {
    const offset = values[index] / unit - origin - mean;
    scatter += weights[index] * offset * offset;
  }
  return unit * Math.sqrt(scatter / (total >= 2 ? total - 1 : total));
}

/** min(sd, IQR / 1.34); the sd alone where ties make the quartiles equal, and 0 for constant values. */
export function robustSpread(own: Tally, normalRange = 1.34): number {
  if (own.values.length === 1) return 0;
  const sd = standardDeviation(own);
  return Math.min(sd, (rankQuantile(own, 0.75) - rankQuantile(own, 0.25)) / normalRange) || sd;
}

/** The middle one of the gaps between neighbouring values, of which there must be two or more. */
export function medianGap(ascending: Float64Array): number {
  return median(ascending.subarray(1).map((value, index) => value - ascending[index]));
}
