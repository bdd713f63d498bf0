// Distributions of parameters that are simple functions of a standard one.
import { gamma } from "../families/gamma.ts";
import type { Marginal } from "./belief.ts";
import { logRising } from "./multivariate-t.ts";

/** The distribution of σ, where σ² is inverse-gamma: scale / σ² is a gamma variable of rate 1. */
export function sdMarginal(shape: number, scale: number): Marginal {
  const standard = gamma({ shape, rate: 1 });
  const root = Math.sqrt(scale);
  const mean = shape > 0.5 ? root * Math.exp(-logRising(shape - 0.5, 0.5)) : Infinity;
  // For a large shape the difference of the two moments cancels, and their limit is as good.
  const variance = shape > 1e6 ? mean ** 2 / (4 * shape) : scale / (shape - 1) - mean ** 2;
  return {
    mean,
    variance: shape > 1 ? variance : Infinity,
    logDensity: (sd) =>
      sd > 0 ? standard.logDensity((root / sd) ** 2) + Math.log(2 * scale) - 3 * Math.log(sd) : -Infinity,
    cdf: (sd) => (sd > 0 ? standard.survival((root / sd) ** 2) : 0),
    quantile: (p) => root / Math.sqrt(standard.quantile(1 - p)),
  };
}

/** The distribution of origin + x, or of origin − x where `sign` is −1. */
export function measuredFrom(origin: number, sign: 1 | -1, distance: Marginal): Marginal {
  const turned = (p: number): number => (sign > 0 ? p : 1 - p);
  return {
    mean: origin + sign * distance.mean,
    variance: distance.variance,
    logDensity: (value) => distance.logDensity(sign * (value - origin)),
    cdf: (value) => turned(distance.cdf(sign * (value - origin))),
    quantile: (p) => origin + sign * distance.quantile(turned(p)),
  };
}
