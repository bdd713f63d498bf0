// The incomplete gamma and beta functions in logs, so that tails below 1e-308 survive.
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

/** Below this shape P(a, x) is so near 1 that the series above would leave too few digits for Q. */
const TINY = 0.01;
/** log Γ(1 + a) = −γ a + Σ ζ(k) (−a)ᵏ / k: these are γ, ζ(2), …, ζ(9). */
const ZETAS = [
  0.5772156649015329, 1.6449340668482264, 1.2020569031595942, 1.0823232337111381, 1.03692775514337, 1.0173430619844492,
  1.008349277381923, 1.0040773561979444, 1.0020083928260821,
];

/** log P(a, x) = a log x − log Γ(1 + a) + log(1 + a Σ (−x)ⁿ / (n! (a + n))), each part of the order of a tiny a. */
function logLowerOfTinyShape(a: number, x: number): number {
  let total = 0;
  for (let n = 1, term = -x; Math.abs(term) > 1e-18; term *= -x / ++n) total += term / (a + n);
  const logFactorial = ZETAS.reduceRight((sum, zeta, index) => -a * (zeta / (index + 1) + sum), 0);
  return a * Math.log(x) - logFactorial + Math.log1p(a * total);
}

/** Q(a, x) over its kernel, for x > a: Legendre's continued fraction, by Lentz's method. */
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

/** Past this shape the series, with its several √a terms, is slow. */
const WIDE = 200;
/** Past this shape the sums need too many terms near the mean, and the saddlepoint formula takes over. */
const NARROW = 1e7;

/** (x, upper) ↦ the log of the regularised incomplete gamma function, Q(a, x) if upper and else P(a, x). */
export function logGammaTail(a: number): (x: number, upper: boolean) => number {
  const kernel = gammaKernel(a);
  // The fraction is slow just past the mean, so a series runs on a little.
  const seriesReach = a < TINY ? 1.5 : a > WIDE ? 0 : 4;
  const logLower = (x: number, height: number): number => {
    if (a < TINY) return logLowerOfTinyShape(a, x);
    // The gamma is the limit of the beta, whose fraction needs far fewer terms than the series.
    if (a > WIDE) return height - Math.log(betaFraction(a, 2 ** 300, x / 2 ** 300, 1));
    return height + Math.log(gammaSeries(a, x));
  };
  return (x, upper) => {
    if (x <= 0 || x === Infinity) return upper === x <= 0 ? 0 : -Infinity;
    const height = kernel(x);
    if (height > -200 && a > NARROW) return saddlepointTail(deviance(a, x), (x - a) / a ** 0.5, 2 / a ** 0.5, upper);
    const above = x > a + seriesReach;
    const tail = above ? height + Math.log(gammaFraction(a, x)) : logLower(x, height);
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
    // So far out, the fraction would change no digit, and may never settle.
    const fraction = height < -1e20 ? 1 : above ? betaFraction(b, a, y, x) : betaFraction(a, b, x, y);
    const tail = height - Math.log(fraction);
    return upper === above ? Math.min(tail, 0) : logComplement(tail);
  };
}
