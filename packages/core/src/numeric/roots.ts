/** A function of one number. */
export type Curve = (x: number) => number;

/** The two tails of a distribution. */
export interface Tails {
  cdf(x: number): number;
  survival(x: number): number;
}

/** The root between two points at which f differs in sign, by Brent's method; NaN where it does not. */
export function findRoot(f: Curve, low: number, high: number, tolerance = 0, ends = [f(low), f(high)]): number {
  let [previous, best, other] = [low, high, low];
  let [fPrevious, fBest, fOther] = [ends[0], ends[1], ends[0]];
  if (!(Math.sign(fPrevious) * Math.sign(fBest) <= 0)) return Number.NaN;
  let step = high - low;
  let earlierStep = step;
  for (let count = 0; count < 3000; count++) {
    if (Math.abs(fOther) < Math.abs(fBest)) {
      previous = best;
      fPrevious = fBest;
      best = other;
      fBest = fOther;
      other = previous;
      fOther = fPrevious;
    }
    const least = Number.EPSILON * Math.abs(best) + tolerance / 2 + Number.MIN_VALUE;
    const half = other / 2 - best / 2;
    if (fBest === 0 || Math.abs(half) <= least) break;
    // The secant, bent into an inverse parabola where three points are known.
    const slope = (best - previous) / (fBest - fPrevious);
    const bend = previous === other ? 0 : ((other - previous) / (fOther - fPrevious) - slope) / (fOther - fBest);
    const proposed = -fBest * (slope - bend * fPrevious);
    const sound = proposed / half > 0 && proposed / half < 1.5 && Math.abs(proposed) < Math.abs(earlierStep) / 2;
    earlierStep = sound && Math.abs(earlierStep) > least ? step : half;
    step = sound && earlierStep !== half ? proposed : half;
    previous = best;
    fPrevious = fBest;
    best += Math.abs(step) > least ? step : Math.sign(half) * least;
    fBest = f(best);
    if (fBest > 0 === fOther > 0) {
      other = previous;
      fOther = fPrevious;
      step = earlierStep = best - previous;
    }
  }
  return best;
}

/** The root of an increasing function, bracketed by ever longer steps from a guess. Infinite where there is none. */
export function solveIncreasing(f: Curve, guess: number, step = 1, tolerance = step * 1e-15): number {
  let near = guess;
  let fNear = f(near);
  if (fNear === 0) return near;
  for (let stride = fNear > 0 ? -step : step; !Number.isNaN(fNear); stride *= 2) {
    const far = near + stride;
    if (!Number.isFinite(far) || stride === 0) return far;
    const fFar = f(far);
    if (fFar === 0 || fFar > 0 !== fNear > 0) return findRoot(f, near, far, tolerance, [fNear, fFar]);
    near = far;
    fNear = fFar;
  }
  return Number.NaN;
}

/**
 * The root of an increasing function of x > 0, by Newton's method in log x, kept inside a bracket.
 * `f` gives its value, on a scale where 1e-8 is small, and its slope in log x.
 */
export function solvePositive(f: (x: number) => { value: number; slope: number }, guess: number): number {
  let [low, high, reach] = [0, Infinity, 2];
  let x = Math.min(Math.max(guess, Number.MIN_VALUE), Number.MAX_VALUE);
  for (let count = 0; count < 300; count++) {
    const { value, slope } = f(x);
    if (value > 0) high = x;
    else low = x;
    if (high === Number.MIN_VALUE) return 0;
    if (low === Number.MAX_VALUE) return Infinity;
    let step = -value / slope;
    if (!(slope > 0 && Math.abs(step) <= reach)) {
      step = value > 0 ? -reach : reach;
      reach *= 2;
    } else if (Math.abs(value) < 1e-8 || Math.abs(step) < Number.EPSILON) return x + x * Math.expm1(step);
    x = Math.min(Math.max(x * Math.exp(step), Number.MIN_VALUE), Number.MAX_VALUE);
    if (x > low && x < high) continue;
    x = low > 0 && high < Infinity ? Math.sqrt(low) * Math.sqrt(high) : x;
    if (!(x > low && x < high)) return x;
  }
  return x;
}

/** The x > 0 at which a tail is p. `logKernel` is the log density of log x. */
export function invertLogTail(
  logTail: (x: number, upper: boolean) => number,
  logKernel: Curve,
  p: number,
  isUpper: boolean,
  guess: number,
): number {
  const upper = p > 0.5 !== isUpper;
  const target = Math.log(Math.min(p, 1 - p));
  if (target === -Infinity) return upper ? Infinity : 0;
  return solvePositive((x) => {
    const tail = logTail(x, upper);
    return { value: upper ? target - tail : tail - target, slope: Math.exp(logKernel(x) - tail) };
  }, guess);
}

/** How far the cdf lies above p, measured in the smaller tail. */
function excessOver(tails: Tails, p: number): Curve {
  return p > 0.5 ? (x) => 1 - p - tails.survival(x) : (x) => tails.cdf(x) - p;
}

/** The quantile of any continuous distribution, from a guess and a length that is about its spread. */
export function invertCdf(tails: Tails, p: number, guess: number, spread: number): number {
  if (p === 0 || p === 1) return p === 0 ? -Infinity : Infinity;
  return solveIncreasing(excessOver(tails, p), guess, spread);
}

/** The least whole number from 0 whose cdf reaches p, searched outward from a guess. */
export function invertCounts(tails: Tails, p: number, guess: number): number {
  if (p === 0 || p === 1) return p === 0 || tails.survival(0) === 0 ? 0 : Infinity;
  const excess = excessOver(tails, p);
  // The slack lets quantile(cdf(k)) be k in spite of rounding.
  const slack = p > 0.5 ? Math.min(Number.EPSILON / 2, (1 - p) / 4) + (1 - p) * 1e-13 : p * 1e-13;
  const reaches = (k: number): boolean => k >= 0 && !(excess(k) < -slack);
  let high = Math.max(0, Math.round(guess) || 0);
  let low = high - 1;
  for (let stride = 1; !reaches(high); stride *= 2) [low, high] = [high, high + stride];
  if (low < guess) for (let stride = 1; low < high && reaches(low); stride *= 2) [low, high] = [low - stride, low];
  for (;;) {
    const middle = Math.floor(low / 2 + high / 2);
    if (!(middle > low && middle < high)) return high;
    if (reaches(middle)) high = middle;
    else low = middle;
  }
}
