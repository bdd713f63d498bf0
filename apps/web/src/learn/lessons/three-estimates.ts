import {
  type Density,
  type Estimator,
  histogram,
  mixtureOf,
  nearestNeighbors,
  normal,
  parzen,
  uniform,
} from "@densitas/core";
import { range, sum } from "@densitas/core/internal";
import { pointsAlong } from "@densitas/engine";
import type { Axis, Layer } from "@densitas/schemas";
import { keepingLast, sizesAlong } from "../drawing.ts";

export const TRUTHS = {
  "two peaks": (): Density => mixtureOf([normal({ mean: -1.5, sd: 0.4 }), normal({ mean: 1.2, sd: 1 })], [0.4, 0.6]),
  normal: (): Density => normal({ mean: 0, sd: 1 }),
  "two blocks": (): Density => mixtureOf([uniform({ min: -3, max: -2 }), uniform({ min: 0, max: 3 })], [0.4, 0.6]),
};
export type State = Record<"n" | "width" | "h1" | "k1" | "seed", number> & { truth: keyof typeof TRUTHS };

export const X: Axis = { label: "x", domain: [-5, 5] };
export const SIZES: Axis = { label: "sample size N", domain: [4, 2000], format: "log" };
export const POINTS = 1001;
/** The bins reach this far to each side, which is past every value. */
const REACH = 12;

/** An estimate along the axis, its area there, and the area between it and the truth. */
export interface Estimate {
  readonly smoothing: number;
  readonly heights: number[];
  readonly area: number;
  readonly error: number;
}

function heightsOf(density: Density): number[] {
  return Array.from(density.logDensities(pointsAlong(X, POINTS)), Math.exp);
}

function areaOf(heights: readonly number[]): number {
  return (sum(heights) * (X.domain[1] - X.domain[0])) / (POINTS - 1);
}

/** A way to estimate, whose smoothing follows from one control and the sample size. */
interface Method {
  readonly id: string;
  readonly name: string;
  readonly caption: string;
  readonly control: "width" | "h1" | "k1";
  readonly symbol: string;
  smoothing(given: number, n: number): number;
  estimator(smoothing: number): Estimator;
}

export const METHODS: readonly Method[] = [
  {
    id: "histogram",
    name: "Histogram",
    caption: "It jumps at the edges of its bins, wherever those happen to lie.",
    control: "width",
    symbol: "w",
    smoothing: (width) => width,
    estimator(width) {
      const bins = Math.ceil(REACH / width);
      return histogram({ bins: range(2 * bins + 1).map((edge) => (edge - bins) * width) });
    },
  },
  {
    id: "parzen",
    name: "Parzen windows",
    caption: "A normal window of standard deviation h stands on every value.",
    control: "h1",
    symbol: "h",
    smoothing: (h1, n) => h1 / Math.sqrt(n),
    estimator: (bandwidth) => parzen({ bandwidth }),
  },
  {
    id: "neighbors",
    name: "Nearest neighbours",
    caption: "It is sharp where values crowd, but its tails fall only as 1 / |x|, so its whole area is infinite.",
    control: "k1",
    symbol: "k",
    // With one neighbour, the estimate has infinite area around every value.
    smoothing: (k1, n) => Math.min(n, Math.max(2, Math.round(k1 * Math.sqrt(n)))),
    estimator: (k) => nearestNeighbors({ k }),
  },
];

/** A larger sample continues the smaller ones. */
const sourceOf = keepingLast((truth: State["truth"], seed: number) => {
  const density = TRUTHS[truth]();
  return { all: density.draw?.(SIZES.domain[1], seed) as Float64Array, truth: heightsOf(density) };
});

function estimateOf(method: Method, given: number, n: number, { all, truth }: ReturnType<typeof sourceOf>): Estimate {
  const smoothing = method.smoothing(given, n);
  const { model } = method.estimator(smoothing).fit(all.subarray(0, n));
  const heights = heightsOf(model);
  const error = areaOf(heights.map((height, at) => Math.abs(height - truth[at])));
  return {
    smoothing,
    heights,
    area: model.cdf ? model.cdf(X.domain[1]) - model.cdf(X.domain[0]) : areaOf(heights),
    error,
  };
}

/** The sample, the true density, and the estimate of each method. */
export function windowsOf(state: State): { values: Float64Array; truth: number[]; estimates: Estimate[] } {
  const source = sourceOf(state.truth, state.seed);
  const estimates = METHODS.map((method) => estimateOf(method, state[method.control], state.n, source));
  return { values: source.all.subarray(0, state.n), truth: source.truth, estimates };
}

const PATHS = METHODS.map((method) =>
  keepingLast((truth: State["truth"], seed: number, given: number) =>
    sizesAlong(SIZES, 8).map((n) => ({ n, error: estimateOf(method, given, n, sourceOf(truth, seed)).error })),
  ),
);

/** The error of each method over sample sizes, the present one among them. */
export function errorLines(state: State, now: readonly Estimate[]): Layer[] {
  return METHODS.map(({ name, control }, color) => {
    const others = PATHS[color](state.truth, state.seed, state[control]).filter(({ n }) => n !== state.n);
    const path = [...others, { n: state.n, error: now[color].error }].sort((a, b) => a.n - b.n);
    return { kind: "line", name, color, x: path.map(({ n }) => n), y: path.map(({ error }) => error) };
  });
}
