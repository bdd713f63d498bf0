// Sums of Gaussian kernels by series. With t = (x − centre) / h, a kernel at offset s from a run's centre
// is, at offset u from x,
//   φ(t + u − s) = φ(t) Σ Heₖ₊ₙ(t) sᵏ (−u)ⁿ / (k! n!).
// Cut off at k + n < TERMS, where |u − s| ≤ v, Cauchy's estimate on the circle of radius R = RATIO v bounds
// the rest by φ(t) exp(|t| R + R² / 2) RATIO^−TERMS / (1 − 1 / RATIO). The bound is relative to the
// kernel's own value, so it holds in tails and gaps as well.
import { LOG_ROOT_TWO_PI, standardNormalCdf } from "../../numeric/standard-normal.ts";
import { countAtMost } from "../../numeric/totals.ts";
import type { Side } from "./kernel-sum.ts";
import { type MomentTree, TERMS } from "./moment-tree.ts";

const RATIO = 6;
const REMAINDER = 3.3e-16;
/** A run that can add at most this share to the sum is skipped. */
const NEGLIGIBLE = 1e-14;
/** This many bandwidths out, all kernels but the nearest are lost in the rounding of the log density. */
const REMOTE = 1e8;

/** Gaussian kernels of one standard deviation. */
export interface Group {
  readonly tree: MomentTree;
  readonly bandwidth: number;
}

/** The density at x + u reach is exp(logScale) (Σ cₙ uⁿ ± error) for |u| ≤ 1. */
interface Expansion {
  readonly logScale: number;
  readonly coefficients: number[];
  readonly error: number;
}

/** Whether a run of radius r, t from the point, is summed to 1e-11 by its moments. */
function converges(t: number, r: number): boolean {
  return r * (Math.abs(t) + 3 * r) <= 1;
}

const hermites = /* @__PURE__ */ new Float64Array(TERMS);
const scaledMoments = /* @__PURE__ */ new Float64Array(TERMS);

/** Heₖ(t) vᵏ for each k. With the powers of v in them, they never overflow. */
function fillHermites(t: number, v: number): void {
  hermites[0] = 1;
  hermites[1] = t * v;
  for (let k = 1; k < TERMS - 1; k++) hermites[k + 1] = t * v * hermites[k] - k * v * v * hermites[k - 1];
}

/** Adds `height` times the series of a run of radius r, or of one kernel, for offsets up to u. */
function addSeries(sums: number[], height: number, t: number, u: number, r: number, run?: MomentTree): void {
  const v = r + u;
  if (v === 0) {
    sums[0] += height;
    return;
  }
  fillHermites(t, v);
  const moments = run?.moments();
  scaledMoments[0] = 1;
  if (moments) {
    for (let k = 1, power = r / v / moments[0]; k < TERMS; k++, power *= r / v) scaledMoments[k] = moments[k] * power;
  }
  let factor = height;
  for (let n = 0; n < sums.length; n++) {
    let term = 0;
    for (let k = moments ? TERMS - 1 - n : 0; k >= 0; k--) term += scaledMoments[k] * hermites[k + n];
    sums[n] += factor * term;
    factor *= -u / v / (n + 1);
  }
}

/** The kernel that is fewest of its own bandwidths from x: that distance, its weight, and its bandwidth as `unit`. */
export function nearestKernel(groups: readonly Group[], x: number): { distance: number; weight: number; unit: number } {
  const nearest = { distance: Infinity, weight: 1, unit: 1 };
  for (const { tree, bandwidth } of groups) {
    const { values } = tree.centres;
    const above = countAtMost(values, x);
    const index =
      above === values.length || (above > 0 && x - values[above - 1] < values[above] - x) ? above - 1 : above;
    const distance = Math.abs(x - values[index]) / bandwidth;
    if (distance >= nearest.distance) continue;
    nearest.distance = distance;
    nearest.weight = tree.weightBetween(index, index + 1);
    nearest.unit = bandwidth;
  }
  return nearest;
}

/** The Taylor series of the density around x, for offsets up to `reach`; with no reach, its value. */
export function expand(groups: readonly Group[], x: number, reach: number): Expansion {
  const { distance, weight: least, unit } = nearestKernel(groups, x);
  const logScale = -(distance * distance) / 2 - Math.log(unit) - LOG_ROOT_TWO_PI;
  if (distance > REMOTE) return { logScale, coefficients: [least], error: 0 };
  const coefficients: number[] = new Array(reach > 0 ? TERMS : 1).fill(0);
  let error = 0;
  for (const { tree, bandwidth } of groups) {
    const u = reach / bandwidth;
    const heightAt = (t: number): number => (unit / bandwidth) * Math.exp(((distance - t) * (distance + t)) / 2);
    const add = (weight: number, t: number, r: number, run?: MomentTree): void => {
      const height = weight * heightAt(t);
      addSeries(coefficients, height, t, u, r, run);
      const circle = RATIO * (r + u);
      // exp(−t² / 2 + |t| R + R² / 2), in a form that does not start from a height that has underflowed.
      if (u > 0) error += weight * heightAt(Math.abs(t) - circle) * Math.exp(circle * circle) * REMAINDER;
    };
    const stack = [tree];
    for (let run = stack.pop(); run; run = stack.pop()) {
      const gap = Math.max(Math.max(run.low - x, x - run.high) / bandwidth - u, 0);
      const most = run.weight * heightAt(gap);
      const [t, r] = [(x - run.centre) / bandwidth, run.radius / bandwidth];
      if (most <= NEGLIGIBLE * Math.max(least, coefficients[0])) error += most;
      else if (r === 0) add(run.weight, t, 0);
      else if (converges(t, r)) add(run.weight, t, r, run);
      else if (!run.isLeaf) run.pushHalves(stack, t < 0);
      else {
        const { values } = run.centres;
        for (let index = run.start; index < run.end; index++) {
          const own = (x - values[index]) / bandwidth;
          const weight = run.weightBetween(index, index + 1);
          const bound = u > 0 ? weight * heightAt(Math.max(Math.abs(own) - u, 0)) : Infinity;
          if (bound <= NEGLIGIBLE * least) error += bound;
          else add(weight, own, 0);
        }
      }
    }
  }
  return { logScale, coefficients, error };
}

/** Σ w Φ(z − s) = W Φ(z) − φ(z) Σ Heₖ₋₁(z) Σ w sᵏ / k!, over a run of signed radius r. */
function runMass(run: MomentTree, z: number, r: number): number {
  const moments = run.moments();
  fillHermites(z, r);
  let series = 0;
  for (let k = TERMS - 1; k > 0; k--) series += moments[k] * hermites[k - 1];
  return run.weight * standardNormalCdf(z) - Math.exp(-(z * z) / 2 - LOG_ROOT_TWO_PI) * r * series;
}

/** The mass on one side of x, accurate where it is tiny. */
export function tailMass(groups: readonly Group[], x: number, side: Side): number {
  let mass = 0;
  for (const { tree, bandwidth } of groups) {
    const stack = [tree];
    for (let run = stack.pop(); run; run = stack.pop()) {
      const [z, r] = [(side * (x - run.centre)) / bandwidth, run.radius / bandwidth];
      const lowest = (side > 0 ? x - run.high : run.low - x) / bandwidth;
      const highest = (side > 0 ? x - run.low : run.high - x) / bandwidth;
      if (highest < 0 && run.weight * Math.exp(-(highest * highest) / 2) <= NEGLIGIBLE * mass) continue;
      if (lowest > 8.5) mass += run.weight;
      else if (r === 0) mass += run.weight * standardNormalCdf(z);
      else if (converges(z, r)) mass += runMass(run, z, side * r);
      else if (!run.isLeaf) run.pushHalves(stack, side > 0);
      else {
        const { values } = run.centres;
        for (let index = run.start; index < run.end; index++) {
          mass += run.weightBetween(index, index + 1) * standardNormalCdf((side * (x - values[index])) / bandwidth);
        }
      }
    }
  }
  return mass;
}
