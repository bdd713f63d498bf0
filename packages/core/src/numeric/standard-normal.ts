import erfc from "@stdlib/math-base-special-erfc";
import erfcinv from "@stdlib/math-base-special-erfcinv";

/** log √(2π) */
export const LOG_ROOT_TWO_PI = 0.9189385332046728;

/** Φ(z), with full relative accuracy in the lower tail. */
export function standardNormalCdf(z: number): number {
  return erfc(-z * Math.SQRT1_2) / 2;
}

/** Φ⁻¹(p) */
export function standardNormalQuantile(p: number): number {
  return -Math.SQRT2 * erfcinv(2 * p);
}
