// Differences that cancel when taken as written, and logs of sums. None needs a special function.

/** u − log(1 + u), which is u² / 2 near 0. */
export function logGap(u: number): number {
  if (!(Math.abs(u) < 0.1)) return u - Math.log1p(u);
  // log(1 + u) = 2 atanh(s)
  const s = u / (2 + u);
  const z = s * s;
  return s * (u - 2 * z * (1 / 3 + z * (1 / 5 + z * (1 / 7 + z * (1 / 9 + z * (1 / 11 + z / 13))))));
}

/** eᵘ − 1 − u, which is u² / 2 near 0. */
export function expGap(u: number): number {
  return Math.abs(u) < 0.1 ? logGap(Math.expm1(u)) : Math.expm1(u) - u;
}

/** log(x / y), accurate where they are close and where their ratio overflows. */
export function logRatio(x: number, y: number): number {
  const ratio = x / y;
  if (ratio > 0.5 && ratio < 2) return Math.log1p((x - y) / y);
  return ratio > 1e-300 && ratio < 1e300 ? Math.log(ratio) : Math.log(x) - Math.log(y);
}

/** x log(x / mean) + mean − x, for x > 0. Give `excess`, mean − x, where it is known to more digits. */
export function deviance(x: number, mean: number, excess: number = mean - x): number {
  if (Math.abs(excess) < 0.1 * x) return x * logGap(excess / x);
  if (mean === Infinity) return Infinity;
  const ratio = x / mean;
  return x * (ratio > 1e-300 && ratio < 1e300 ? Math.log(ratio) : logRatio(x, mean)) + excess;
}

/** log(1 − eᵘ), for u ≤ 0: the log of the other tail. */
export function logComplement(u: number): number {
  return u > -Math.LN2 ? Math.log(-Math.expm1(Math.min(u, 0))) : Math.log1p(-Math.exp(u));
}

/** log(1 + eᵘ) */
export function softPlus(u: number): number {
  return Math.max(u, 0) + Math.log1p(Math.exp(-Math.abs(u)));
}

/** log(eᵃ + eᵇ). A `b` that is NaN counts for nothing. */
export function logAdd(a: number, b: number): number {
  if (!(b > -Infinity)) return a;
  if (a === -Infinity) return b;
  return a > b ? a + softPlus(b - a) : b + softPlus(a - b);
}

/** log(1 − exp(−eᵘ)), the short tail of an extreme value. */
export function logExtremeTail(u: number): number {
  return u < -40 ? u : logComplement(-Math.exp(u));
}
