import stdlibDigamma from "@stdlib/math-base-special-digamma";
import gammaln from "@stdlib/math-base-special-gammaln";
import stdlibTrigamma from "@stdlib/math-base-special-trigamma";
import { deviance, logRatio } from "./gaps.ts";
import { LOG_ROOT_TWO_PI } from "./standard-normal.ts";

/** From here up, the asymptotic series below are exact to rounding. */
const ASYMPTOTIC = 16;

/** log Γ(a) */
export function logGamma(a: number): number {
  return gammaln(a);
}

/** ψ(a), the slope of log Γ. */
export function digamma(a: number): number {
  return stdlibDigamma(a);
}

/** ψ′(a) */
export function trigamma(a: number): number {
  return stdlibTrigamma(a);
}

/** log Γ(a) − ((a − ½) log a − a + log √(2π)): what Stirling's formula leaves out. */
export function stirlingError(a: number): number {
  if (a < ASYMPTOTIC) return logGamma(a) - (a - 0.5) * Math.log(a) + a - LOG_ROOT_TWO_PI;
  const z = 1 / (a * a);
  return (1 / 12 - z * (1 / 360 - z * (1 / 1260 - z * (1 / 1680 - z * (1 / 1188 - (z * 691) / 360360))))) / a;
}

/** log a − ψ(a), which is 1 / (2a) for large a. */
export function digammaGap(a: number): number {
  if (a < ASYMPTOTIC) return Math.log(a) - digamma(a);
  const z = 1 / (a * a);
  return 0.5 / a + z * (1 / 12 - z * (1 / 120 - z * (1 / 252 - z * (1 / 240 - z * (1 / 132 - (z * 691) / 32760)))));
}

/** x ↦ log(xᵃ e⁻ˣ / Γ(a)), in a form whose terms stay small however large a is. */
export function gammaKernel(a: number): (x: number) => number {
  const peak = Math.log(a) / 2 - LOG_ROOT_TWO_PI - stirlingError(a);
  return (x) => peak - deviance(a, x);
}

function betaPeak(a: number, b: number): number {
  const errors = stirlingError(a + b) - stirlingError(a) - stirlingError(b);
  return (Math.log(a) + logRatio(b, a + b)) / 2 - LOG_ROOT_TWO_PI + errors;
}

/** (x, y) ↦ log(xᵃ yᵇ / B(a, b)), likewise. y is 1 − x, given apart so that neither loses digits. */
export function betaKernel(a: number, b: number): (x: number, y: number) => number {
  const peak = betaPeak(a, b);
  return (x, y) => {
    const excess = b * x - a * y;
    return peak - deviance(a, (a + b) * x, excess) - deviance(b, (a + b) * y, -excess);
  };
}

/** log B(a, b) */
export function logBeta(a: number, b: number): number {
  return -a * Math.log1p(b / a) - b * Math.log1p(a / b) - betaPeak(a, b);
}
