// The incomplete gamma and beta functions in logs, so that tails below 1e-308 survive.
import gammainc from "@stdlib/math-base-special-gammainc";
import { deviance, logComplement } from "./gaps.ts";
import { betaKernel, gammaKernel } from "./special.ts";
import { LOG_ROOT_TWO_PI, standardNormalCdf } from "./standard-normal.ts";

/** P(a, x) over its kernel: Σ xⁿ / (a (a + 1) … (a + n)). */
function gammaSeries(a: number, x: number): number {
  let term = 1 / a;
  let total = term;
  for (let n = a + 1; term > total * 1e-17; n++) {
    term *= x / n;
    total += term;
  }
  return total;
}

/** Q(a, x) over its kernel, for x > a + 1: Legendre's continued fraction, by Lentz's method. */
function gammaFraction(a: number, x: number): number {
  let denominator = x - a + 1;
  let value = denominator;
  for (let n = 1, c = value, d = 0, change = 0; Math.abs(change - 1) > 4e-16; n++) {
    const numerator = n * (a - n);
    denominator += 2;
    d = 1 / (denominator + numerator * d);
    c = denominator + numerator / c;
    change = c * d;
    value *= change;
  }
  return 1 / value;
}

/**
 * The log of a tail of a bell so narrow that the saddlepoint formula, Φ(−r) + φ(r) (1/u − 1/r), is exact to 1e-10.
 * `drop` is r² / 2, `u` the distance from the mean in standard deviations, `skew` the skewness.
 */
function saddlepointTail(drop: number, u: number, skew: number, upper: boolean): number {
  const r = Math.sign(u) * Math.sqrt(2 * drop);
  const correction = (Math.abs(u) < 1e-3 ? -skew / 6 : 1 / u - 1 / r) * Math.exp(-drop - LOG_ROOT_TWO_PI);
  const small = u > 0 ? standardNormalCdf(-r) + correction : standardNormalCdf(r) - correction;
  return upper === u > 0 ? Math.log(small) : Math.log1p(-small);
}

/** Past this shape the sums need too many terms near the mean, and the saddlepoint formula takes over. */
const NARROW = 1e7;

/** (x, upper) ↦ the log of the regularised incomplete gamma function, Q(a, x) if upper and else P(a, x). */
export function logGammaTail(a: number): (x: number, upper: boolean) => number {
  const kernel = gammaKernel(a);
  return (x, upper) => {
    if (x <= 0 || x === Infinity) return upper === x <= 0 ? 0 : -Infinity;
    const height = kernel(x);
    // The fraction is slow just past the mean, so the series runs on a little.
    const above = x > a + 4;
    if (height > -200 && a > NARROW) return saddlepointTail(deviance(a, x), (x - a) / a ** 0.5, 2 / a ** 0.5, upper);
    // The sums are quickest for everyday shapes, and the only way in the far tails.
    if (height > -200 && (a > 200 || (a < 0.01 && !above))) {
      const share = gammainc(x, a, true, upper);
      return share < 0.9 ? Math.log(share) : Math.log1p(-gammainc(x, a, true, !upper));
    }
    // The series would need some √a terms. The gamma is the limit of the beta, whose fraction needs a few.
    if (a > 200 && !above) {
      const lower = height - Math.log(betaFraction(a, 2 ** 300, x / 2 ** 300, 1));
      return upper ? logComplement(lower) : lower;
    }
    const tail = height + Math.log(above ? gammaFraction(a, x) : gammaSeries(a, x));
    return upper === above ? Math.min(tail, 0) : logComplement(tail);
  };
}

/** The kernel over I(x; a, b), for x below the mean: the continued fraction of DiDonato and Morris. */
function betaFraction(a: number, b: number, x: number, y: number): number {
  const shortfall = a * y - b * x + 1;
  let value = (a * shortfall) / (a + 1);
  for (let n = 1, c = value, d = 0, change = 0; Math.abs(change - 1) > 4e-16; n++) {
    const inverse = 1 / (a + (2 * n - 1));
    const shared = n * (b - n) * x * inverse;
    const numerator = (a + (n - 1)) * inverse * (a + b + (n - 1)) * x * shared;
    const denominator = n + shared + ((a + n) / (a + 2 * n + 1)) * (shortfall + n * (1 + y));
    d = 1 / (denominator + numerator * d);
    c = denominator + numerator / c;
    change = c * d;
    value *= change;
  }
  return value;
}

/** (x, 1 − x, upper) ↦ the log of the regularised incomplete beta function I(x; a, b), or of 1 − I if upper. */
export function logBetaTail(a: number, b: number): (x: number, y: number, upper: boolean) => number {
  const kernel = betaKernel(a, b);
  const total = a + b;
  return (x, y, upper) => {
    if (x <= 0 || y <= 0) return upper === x <= 0 ? 0 : -Infinity;
    const height = kernel(x, y);
    if (height > -200 && a > NARROW && b > NARROW) {
      const excess = b * x - a * y;
      const sd = Math.sqrt((a / total) * b);
      const drop = deviance(a, total * x, excess) + deviance(b, total * y, -excess);
      return saddlepointTail(drop, excess / sd, (2 * (b - a)) / total / sd, upper);
    }
    const above = x * (b + 1) > y * (a + 1);
    const tail = height - Math.log(above ? betaFraction(b, a, y, x) : betaFraction(a, b, x, y));
    return upper === above ? Math.min(tail, 0) : logComplement(tail);
  };
}
