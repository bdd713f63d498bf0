// Newton's method for a few parameters. The matrices are tiny, so loops here beat a library and add nothing to bundles.
import { dot } from "./arrays.ts";

type Rows = readonly (readonly number[])[];

/** A function's value, gradient and second derivatives at a point. */
export interface Slopes {
  readonly value: number;
  readonly gradient: readonly number[];
  readonly hessian: Rows;
}

/** A smooth function to climb, whose values are of order 1. */
export interface Landscape<Point> {
  readonly dimension: number;
  /** The point a step away. Steps have no units, and one of length 1 is a large change. */
  move(point: Point, step: readonly number[]): Point;
  value(point: Point): number;
  /** Exact derivatives with respect to the step; without them, differences serve. */
  slopes?(point: Point): Slopes | undefined;
  /** Whether the climb has run off so far that it should end. */
  lost?(point: Point): boolean;
}

/** Where a climb ended. */
export interface Summit<Point> {
  readonly point: Point;
  readonly value: number;
  /** Set only where the function curves down in every direction and Newton's step is negligible. */
  readonly converged: boolean;
}

/** The step of finite differences, along axes on which the curvature is about 1. */
const DELTA = 1e-4;

/** The lower-triangular L with L Lᵀ = ridge − hessian, or undefined where that is not positive definite. */
function rootOf(hessian: Rows, ridge: (i: number, j: number) => number): number[][] | undefined {
  const root: number[][] = [];
  for (let i = 0; i < hessian.length; i++) {
    const row: number[] = [];
    root.push(row);
    for (let j = 0; j <= i; j++) {
      const rest = ridge(i, j) - hessian[i][j] - dot(row, root[j]);
      if (i === j && !(rest > 0)) return undefined;
      row.push(i === j ? Math.sqrt(rest) : rest / root[j][j]);
    }
  }
  return root;
}

/** L⁻¹ v */
function forward(root: Rows, vector: readonly number[]): number[] {
  const solved: number[] = [];
  for (let i = 0; i < root.length; i++) solved.push((vector[i] - dot(solved, root[i])) / root[i][i]);
  return solved;
}

/** L⁻¹ axes: axes along which the matrix L Lᵀ is the identity. */
function whitened(root: Rows, axes: Rows): number[][] {
  const columns = axes.map((_, j) =>
    forward(
      root,
      axes.map((axis) => axis[j]),
    ),
  );
  return axes.map((_, i) => columns.map((column) => column[i]));
}

/** Central differences along the axes. An axis too long for the function is first shortened, in place. */
function differences<Point>(landscape: Landscape<Point>, point: Point, value: number, axes: number[][]): Slopes {
  const along = (axis: readonly number[], length: number): number =>
    landscape.value(
      landscape.move(
        point,
        axis.map((part) => part * length),
      ),
    ) - value;
  const gradient: number[] = [];
  const hessian = axes.map((): number[] => []);
  for (let i = 0, retries = 0; i < axes.length; i++) {
    const [ahead, behind] = [along(axes[i], DELTA), along(axes[i], -DELTA)];
    const curvature = (ahead + behind) / DELTA ** 2;
    if (!(Math.abs(curvature) < 100 * (1 + Math.abs(value))) && retries++ < 20) {
      const factor = Math.max(1e-3, Math.abs(curvature) ** -0.5 || 0);
      axes[i] = axes[i--].map((part) => part * factor);
      continue;
    }
    gradient[i] = (ahead - behind) / (2 * DELTA);
    hessian[i][i] = curvature;
    for (let j = 0; j < i; j++) {
      const both = axes[i].map((part, at) => part + axes[j][at]);
      const diagonal = (along(both, DELTA) + along(both, -DELTA)) / DELTA ** 2;
      hessian[i][j] = hessian[j][i] = (diagonal - curvature - hessian[j][j]) / 2;
    }
  }
  return { value, gradient, hessian };
}

/** Newton's step, and the rise that it promises. Where the curvature is not downward beyond `noise`, it is damped. */
function newtonStep({ gradient, hessian }: Slopes, axes: Rows, noise: number) {
  const ridged = (size: number): number[][] | undefined => rootOf(hessian, (i, j) => (i === j ? size : 0));
  const concave = ridged(-noise) !== undefined;
  let root = concave ? ridged(0) : undefined;
  for (let size = Math.max(noise, 1e-12); !root && size < Infinity; size *= 4) root = ridged(size) && ridged(2 * size);
  if (!root) return undefined;
  const [pull, directions] = [forward(root, gradient), whitened(root, axes)];
  const step = axes.map((_, j) => directions.reduce((total, direction, i) => total + pull[i] * direction[j], 0));
  return { step, rise: dot(pull, pull) / 2, concave, flat: !ridged(-1e-3) };
}

/** Climbs to a maximum by Newton's method with a line search. */
export function ascend<Point>(landscape: Landscape<Point>, start: Point): Summit<Point> {
  const zero: number[] = new Array(landscape.dimension).fill(0);
  const identity = zero.map((_, i) => zero.map((_, j) => (i === j ? 1 : 0)));
  let axes: number[][] = [...identity];
  let point = start;
  let exact = landscape.slopes?.(point);
  let value = exact?.value ?? landscape.value(point);
  for (let count = 0, reach = 2, stalls = 0; count < 200 && stalls < 4 && Number.isFinite(value); count++) {
    const slopes = exact ?? differences(landscape, point, value, axes);
    const rounding = 4 * Number.EPSILON * Math.abs(value);
    const newton = newtonStep(slopes, exact ? identity : axes, exact ? 1e-14 : (4 * rounding) / DELTA ** 2);
    if (!newton) break;
    const { step, rise, concave, flat } = newton;
    const length = Math.max(...step.map(Math.abs));
    // On a slope that only levels off, the rise vanishes but the step does not. Each step squares the error,
    // and a flat direction magnifies what is left.
    if (concave && (stalls > 0 ? length < 1e-3 && rise < 1e-7 : length < (flat ? 1e-7 : 5e-6) && rise < 1e-10)) {
      return { point: landscape.move(point, step), value: value + rise, converged: true };
    }
    const before = value;
    let share = Math.min(1, reach / length);
    for (let halvings = 0; halvings < 30 && length > 0; halvings++, share /= 3) {
      const trial = landscape.move(
        point,
        step.map((part) => part * share),
      );
      const trialSlopes = landscape.slopes?.(trial);
      const trialValue = trialSlopes?.value ?? landscape.value(trial);
      if (!(trialValue >= value - rounding && trialValue < Infinity)) continue;
      [point, value, exact] = [trial, trialValue, trialSlopes];
      reach = halvings === 0 && share < 1 ? 2 * reach : 2;
      break;
    }
    stalls = value - before > 8 * rounding ? 0 : stalls + 1;
    if (landscape.lost?.(point)) break;
    // Differences are taken along the axes of the curvature, so that a narrow ridge costs no digits.
    const root = exact ? undefined : rootOf(slopes.hessian, (i, j) => dot(axes[i], axes[j]) / 16);
    if (root) axes = whitened(root, axes);
  }
  return { point, value, converged: false };
}
