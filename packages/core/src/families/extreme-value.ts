import type { Sample } from "../data/sample.ts";
import { solvePositive } from "../numeric/roots.ts";
import { summarizeMoments } from "../summaries/moments.ts";
import { laneSums } from "../vector/lanes.ts";

/** The fit of the law of minima, P(Y > y) = exp(−exp(rate (y − location))). */
export interface MinimumFit {
  readonly location: number;
  readonly rate: number;
  readonly logLikelihood: number;
  /** The weight of the exact rows, and the mean of their y. */
  readonly events: { readonly weight: number; readonly mean: number };
}

/**
 * Fits the law of minima to y = sign × value: the log of a Weibull variable, or minus a Gumbel one. `exact` holds
 * the weight of each exact row, and 0 where y is only known to lie above the value. For any rate the best
 * location has a closed form, and the profile has one root: 1 / rate = Σ w y eʳᵃᵗᵉ ʸ / Σ w eʳᵃᵗᵉ ʸ − mean exact y.
 */
export function fitMinimum(
  { columns: [values], weights }: Pick<Sample, "columns" | "weights">,
  sign: 1 | -1,
  knownRate?: number,
  exact?: Float64Array,
): MinimumFit {
  const moments = summarizeMoments({ columns: [values], weights });
  // Measured from the highest y, no exponential overflows.
  const [top] = sign > 0 ? moments.max : moments.min;
  const [weight, depth] = exact
    ? laneSums(values, exact, (lanes, x) => [lanes.sum(lanes.affine(x, 0, 1)), lanes.sum(lanes.centred(x, top, -sign))])
    : [moments.weight, sign * (top - moments.origin[0] - moments.offset[0]) * moments.weight];
  const meanDepth = depth / weight;
  let last = { rate: 0, logSum: 0, mean: 0 };
  const profile = (rate: number): { value: number; slope: number } => {
    const [total, first, second] = laneSums(values, weights, (lanes, x) => {
      const z = lanes.centred(x, top, sign * rate);
      const powers = lanes.exp(z);
      return [lanes.sum(powers), lanes.dot(powers, z), lanes.dot(lanes.multiply(powers, z), z)];
    });
    const mean = first / total;
    last = { rate, logSum: Math.log(total), mean };
    const value = mean + rate * meanDepth - 1;
    return { value, slope: value + 1 + second / total - mean ** 2 };
  };
  const sd = Math.sqrt(moments.scatter[0][0] / moments.weight);
  if (knownRate) profile(knownRate);
  const rate = knownRate ?? solvePositive(profile, sd > 0 && sd < Infinity ? 1.2825 / sd : 1 / meanDepth);
  const logMeanPower = last.logSum + last.mean * (rate / last.rate - 1) - Math.log(weight);
  return {
    location: sign * top + logMeanPower / rate,
    rate,
    logLikelihood: weight * (Math.log(rate) - rate * meanDepth - logMeanPower - 1),
    events: { weight, mean: sign * top - meanDepth },
  };
}
