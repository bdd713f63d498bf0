// EM, sped up by squared extrapolation (SQUAREM; Varadhan and Roland, 2008).
import { sum } from "../numeric/arrays.ts";
import { squareMatrix, whiten } from "../numeric/matrix.ts";
import { type Component, maximization, type Setting } from "./component.ts";
import { expectation, type Rows } from "./expectation.ts";

/** Where a climb of the likelihood has got to. */
export interface Climb {
  readonly components: readonly Component[];
  readonly logLikelihood: number;
  /** The largest 1 / (1 − rate of convergence) seen: how many steps like the last are still to come. */
  readonly slowness: number;
  readonly converged: boolean;
  readonly steps: number;
}

/** When a climb ends. */
export interface Limits {
  readonly steps: number;
  /** The log-likelihood for each unit of weight that may remain to be gained. */
  readonly tolerance: number;
  /** Ends it early, where it is no use to go on. */
  hopeless?(components: readonly Component[]): boolean;
}

type State = readonly Component[];

/** The squared length of (next − from) − bend (from − previous), in the information of one row: it has no units. */
function squaredLength(previous: State, from: State, next: State, bend: number): number {
  const change = (a: number, b: number, c: number): number => (c - b - bend * (b - a)) ** 2;
  let total = 0;
  from.forEach((b, index) => {
    const [a, c] = [previous[index], next[index]];
    total += change(a.weight, b.weight, c.weight) / Math.max(b.weight, c.weight);
    for (let i = 0; i < b.mean.length; i++) {
      if (b.whitening.matrix[i][i] === 0) continue;
      const variance = b.covariance[i][i];
      total += (b.weight * change(a.mean[i], b.mean[i], c.mean[i])) / variance;
      for (let j = 0; j <= i; j++) {
        if (b.whitening.matrix[j][j] === 0) continue;
        const unit = Math.sqrt(variance) * Math.sqrt(b.covariance[j][j]);
        total +=
          b.weight *
          (i === j ? 0.5 : 1) *
          change(a.covariance[i][j] / unit, b.covariance[i][j] / unit, c.covariance[i][j] / unit);
      }
    }
  });
  return total;
}

/** θ₀ + 2 α (θ₁ − θ₀) + α² (θ₂ − 2 θ₁ + θ₀), unless that is no mixture. */
function extrapolate(setting: Setting, [first, second, third]: readonly State[], stride: number): State | undefined {
  const leap = (a: number, b: number, c: number): number => a + 2 * stride * (b - a) + stride ** 2 * (c - b - (b - a));
  const weights = first.map((a, index) => leap(a.weight, second[index].weight, third[index].weight));
  const total = sum(weights);
  const components: Component[] = [];
  for (const [index, a] of first.entries()) {
    const [b, c] = [second[index], third[index]];
    const covariance = squareMatrix(a.mean.length, (i, j) =>
      leap(a.covariance[i][j], b.covariance[i][j], c.covariance[i][j]),
    );
    const whitening = weights[index] > 0 && whiten(covariance, setting.ignored);
    if (!whitening) return undefined;
    const mean = a.mean.map((value, i) => leap(value, b.mean[i], c.mean[i]));
    components.push({ weight: weights[index] / total, mean, covariance, whitening, held: c.held });
  }
  return components;
}

/** Halves the stride until it leads to a mixture. None is proposed once it is hardly more than a plain step. */
function longestLeap(setting: Setting, path: readonly State[], stride: number): { stride: number; proposed?: State } {
  if (!(stride > 1.1)) return { stride };
  const proposed = extrapolate(setting, path, stride);
  return proposed ? { stride, proposed } : longestLeap(setting, path, stride / 2);
}

function heldCount(components: State): number {
  return sum(components.map(({ held = [] }) => held.filter((variance) => variance > 0).length));
}

/**
 * Climbs from a start. A small gain does not show that slow EM has arrived, so the test is on the gain that
 * remains: about slowness × |step|² / 2.
 */
export function climb(
  setting: Setting,
  rows: Rows,
  start: Pick<Climb, "components"> & Partial<Climb>,
  limits: Limits,
): Climb {
  let { slowness = 0 } = start;
  let steps = -1;
  let longest = 4;
  const step = (components: State): { components: State; logLikelihood: number; next: State; squared: number } => {
    const { parts, logLikelihood } = expectation(rows, components);
    const next = maximization(setting, parts, components);
    steps++;
    return { components, logLikelihood, next, squared: squaredLength(components, components, next, 0) };
  };
  let at = step(start.components);
  const arrived = (): boolean => at.squared * (slowness || 1e6) < 2 * limits.tolerance;
  const done = (): boolean => arrived() || steps >= limits.steps || (limits.hopeless?.(at.components) ?? false);
  while (!done()) {
    const before = at;
    at = step(before.next);
    const path = [before.components, at.components, at.next];
    if (heldCount(at.next) > heldCount(before.components)) continue;
    const ratio = Math.sqrt(before.squared / squaredLength(path[0], path[1], path[2], 1)) || 1;
    slowness = Math.min(1e6, Math.max(slowness, ratio, 1));
    if (done()) break;
    const { stride, proposed } = longestLeap(setting, path, Math.min(ratio, longest));
    const trial = proposed && step(proposed);
    // A leap is kept if it gains, and makes nothing collapse.
    const kept =
      trial &&
      trial.logLikelihood >= at.logLikelihood - 1e-13 * Math.abs(at.logLikelihood) &&
      heldCount(trial.next) === heldCount(at.next);
    if (kept) at = trial;
    longest = kept || !trial ? Math.max(longest, 4 * stride) : Math.max(2, stride / 4);
    if (!done()) at = step(at.next);
  }
  return { components: at.components, logLikelihood: at.logLikelihood, slowness, converged: arrived(), steps };
}
