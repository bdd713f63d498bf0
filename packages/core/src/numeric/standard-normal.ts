import erfc from "@stdlib/math-base-special-erfc";
import erfcinv from "@stdlib/math-base-special-erfcinv";

/** log √(2π) */
export const LOG_ROOT_TWO_PI = 0.9189385332046728;

/** Φ(z), with full relative accuracy in the lower tail. */
export function standardNormalCdf(z: number): number {
  return erfc(-z * Math.SQRT1_2) / 2;
}

/** log Φ(z), finite however far down z lies. */
export function standardNormalLogCdf(z: number): number {
  if (z > 0) return Math.log1p(-standardNormalCdf(-z));
  if (z > -35) return Math.log(standardNormalCdf(z));
  // Φ(z) = φ(z) / |z| × (1 − 1/z² + 3/z⁴ − 15/z⁶ + …)
  const u = 1 / (z * z);
  const series = -u * (1 - 3 * u * (1 - 5 * u * (1 - 7 * u * (1 - 9 * u))));
  return (-z * z) / 2 - Math.log(-z) - LOG_ROOT_TWO_PI + Math.log1p(series);
}

/** Φ⁻¹(p) */
export function standardNormalQuantile(p: number): number {
  return -Math.SQRT2 * erfcinv(2 * p);
}
