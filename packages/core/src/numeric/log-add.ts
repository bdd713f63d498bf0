import { softPlus } from "./gaps.ts";

/** log(eᵃ + eᵇ). A `b` that is NaN counts for nothing. */
export function logAdd(a: number, b: number): number {
  if (!(b > -Infinity)) return a;
  if (a === -Infinity) return b;
  return a > b ? a + softPlus(b - a) : b + softPlus(a - b);
}
