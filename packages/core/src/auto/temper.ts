// A first, rough exponent for one term alone, which puts all terms on one scale before they are fitted together.
import type { Truth } from "./trials.ts";

/** Rows × classes that suffice; of more, every so many rows are taken. */
const MOST_CELLS = 12_000;
const LEAST_EXPONENT = 1e-9;

/** The Newton step of the log-loss: the terms' posterior mean over their variance, each summed over the rows. */
function newtonStep(values: Float64Array, { codes, weights, logPriors }: Truth, exponent: number): number {
  const count = logPriors.length;
  const stride = Math.ceil(values.length / MOST_CELLS);
  let slope = 0;
  let curvature = 0;
  for (let row = 0; row < codes.length; row += stride) {
    let peak = -Infinity;
    for (let at = 0; at < count; at++) peak = Math.max(peak, exponent * values[row * count + at] + logPriors[at]);
    let total = 0;
    let first = 0;
    let second = 0;
    for (let at = 0; at < count; at++) {
      const value = values[row * count + at];
      const log = exponent * value + logPriors[at] - peak;
      if (log < -15) continue;
      const share = log === 0 ? 1 : Math.exp(log);
      total += share;
      first += share * value;
      second += share * value * value;
    }
    slope += (weights[row] * first) / total;
    curvature += weights[row] * Math.max(0, second / total - (first / total) ** 2);
  }
  return slope === 0 ? Infinity : -slope / curvature;
}

/** The exponent of at most 1 with the least log-loss, to a few percent. With no errors to judge by it is 1. */
export function temper(values: Float64Array, truth: Truth): number {
  let [low, high, exponent] = [0, Infinity, 0.3];
  for (let step = 0; step < 30; step++) {
    const move = newtonStep(values, truth, exponent);
    if (move > 0) low = exponent;
    else high = exponent;
    const wanted = Math.max(LEAST_EXPONENT, exponent / 4, Math.min(1, exponent * 4, exponent + move));
    if (Math.abs(wanted - exponent) < 0.05 * exponent) return wanted;
    exponent = wanted > low && wanted < high ? wanted : Math.sqrt(low * high);
  }
  return exponent;
}
