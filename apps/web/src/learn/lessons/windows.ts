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
import { heightAxis, pointsAlong } from "@densitas/engine";
import type { Axis, Chart } from "@densitas/schemas";
import { keepingLast, rug, short, sizesAlong } from "../drawing.ts";
import type { Lesson } from "../lesson.ts";
import { SEED } from "../state.ts";

const TRUTHS = {
  "two peaks": (): Density => mixtureOf([normal({ mean: -1.5, sd: 0.4 }), normal({ mean: 1.2, sd: 1 })], [0.4, 0.6]),
  normal: (): Density => normal({ mean: 0, sd: 1 }),
  "two blocks": (): Density => mixtureOf([uniform({ min: -3, max: -2 }), uniform({ min: 0, max: 3 })], [0.4, 0.6]),
};
type State = Record<"n" | "width" | "h1" | "k1" | "seed", number> & { truth: keyof typeof TRUTHS };

const X: Axis = { label: "x", domain: [-5, 5] };
const SIZES: Axis = { label: "sample size N", domain: [4, 4000], format: "log" };
const POINTS = 1001;
/** The bins reach this far to each side, which is past every value. */
const REACH = 12;
const NAMES = ["Histogram", "Parzen windows", "Nearest neighbours"];

/** An estimate along the axis, its area there, and the area between it and the truth. */
interface Estimate {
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

/** With one neighbour, the estimate has infinite area around every value. */
function widthsOf({ n, h1, k1 }: State): { h: number; k: number } {
  return { h: h1 / Math.sqrt(n), k: Math.min(n, Math.max(2, Math.round(k1 * Math.sqrt(n)))) };
}

/** A larger sample continues the smaller ones. */
const sourceOf = keepingLast((truth: State["truth"], seed: number) => {
  const density = TRUTHS[truth]();
  return { all: density.draw?.(SIZES.domain[1], seed) as Float64Array, truth: heightsOf(density) };
});

/** The sample, the true density, and the three estimates in the order of their names. */
export function windowsOf(state: State): { values: Float64Array; truth: number[]; estimates: Estimate[] } {
  const { all, truth } = sourceOf(state.truth, state.seed);
  const [values, { h, k }, bins] = [all.subarray(0, state.n), widthsOf(state), Math.ceil(REACH / state.width)];
  const estimators: Estimator[] = [
    histogram({ bins: range(2 * bins + 1).map((edge) => (edge - bins) * state.width) }),
    parzen({ bandwidth: h }),
    nearestNeighbors({ k }),
  ];
  const estimates = estimators.map((estimator) => {
    const heights = heightsOf(estimator.fit(values).model);
    return { heights, area: areaOf(heights), error: areaOf(heights.map((height, at) => Math.abs(height - truth[at]))) };
  });
  return { values, truth, estimates };
}

const pathOf = keepingLast((truth: State["truth"], width: number, h1: number, k1: number, seed: number) =>
  sizesAlong(SIZES, 10).map((n) => ({ n, ...windowsOf({ truth, n, width, h1, k1, seed }) })),
);

function errorChart({ truth, n, width, h1, k1, seed }: State, now: readonly Estimate[]): Chart {
  const others = pathOf(truth, width, h1, k1, seed).filter((step) => step.n !== n);
  const path = [...others, { n, estimates: now }].sort((a, b) => a.n - b.n);
  const x = path.map((step) => step.n);
  return {
    kind: "layers",
    id: "errors",
    title: "The errors as the sample grows",
    caption: "Bins of a fixed width stop improving; windows that shrink with N do not. The upright line marks your N.",
    x: SIZES,
    y: { label: "error", domain: [0.02, 3], format: "log" },
    layers: [
      { kind: "rule", axis: "x", at: [n] },
      ...NAMES.map(
        (name, color) =>
          ({ kind: "line", name, color, x, y: path.map((step) => step.estimates[color].error) }) as const,
      ),
    ],
  };
}

/** Three estimates that assume no family. */
export const windowsLesson: Lesson<State> = {
  name: "windows",
  title: "Histograms, windows and neighbours",
  paragraphs: [
    "With no family to fit, count: if k of N values fall in a stretch of length V around x, the density there is about k / (N V). A histogram fixes the stretches in advance. Parzen windows centre one on x and soften its edges. Nearest neighbours fix k, and widen the stretch until it holds that many.",
    "A narrow stretch holds few values, so the estimate is noisy; a wide one blurs the shape. To reach the truth, the stretch must shrink as N grows, yet hold ever more values. Both h = h₁ / √N and k = √N do that.",
  ],
  prompts: [
    [
      "Begin with a spike at every value. Raise h₁ until the error is least, then go on until the peaks merge.",
      { n: 60, h1: 0.5 },
    ],
    [
      "Raise N on a density with a gap. Which estimate stays well above zero there, and what is its area?",
      { truth: "two blocks", n: 30 },
    ],
  ],
  controls: {
    truth: { label: "True density", start: "two peaks", choices: Object.keys(TRUTHS) },
    n: { label: "Sample size N", start: 100, span: { min: 4, max: SIZES.domain[1], log: true, whole: true } },
    width: { label: "Bin width w", start: 0.6, span: { min: 0.05, max: 3, log: true } },
    h1: { label: "Window width h₁", hint: "h = h₁ / √N", start: 3, span: { min: 0.5, max: 30, log: true } },
    k1: { label: "Neighbours k₁", hint: "k = k₁ √N", start: 1, span: { min: 0.2, max: 5, log: true } },
    seed: SEED,
  },
  show(state) {
    const { values, truth, estimates } = windowsOf(state);
    const { h, k } = widthsOf(state);
    const settings = [`w = ${short(state.width)}`, `h = ${short(h)}`, `k = ${k}`];
    const captions = [
      "It jumps at the edges of its bins, wherever those happen to lie.",
      "A normal window of standard deviation h stands on every value.",
      "It is sharp where values crowd, but its tails fall only as 1 / |x|, so its whole area is infinite.",
    ];
    const [x, y] = [pointsAlong(X, POINTS), heightAxis("density", [1.6 * Math.max(...truth)])];
    const charts = estimates.map(
      ({ heights }, index): Chart => ({
        kind: "layers",
        id: ["histogram", "parzen", "neighbors"][index],
        title: `${NAMES[index]}, ${settings[index]}`,
        caption: captions[index],
        x: X,
        y,
        layers: [
          { kind: "line", name: "estimate", color: index, style: "filled", x, y: heights },
          { kind: "line", name: "truth", style: "dashed", x, y: truth },
          rug(values, y, { name: "sample" }),
        ],
      }),
    );
    return {
      figures: estimates.map(({ error, area }, index) => [
        `${NAMES[index]}: error`,
        short(error),
        `area from −5 to 5: ${area.toFixed(2)}`,
      ]),
      charts: [...charts, errorChart(state, estimates)],
      formulas: [
        ["The histogram", '\\hat p(x) = \\frac{"values in the bin of " x}{N w}', `with ${settings[0]}`],
        ["The error: the area between estimate and truth", "∫_{−5}^5 {|\\hat p(x) − p(x)|} d x"],
        ["Parzen windows, with the standard normal φ", "\\hat p(x) = \\frac 1 {N h} ∑_{i=1}^N φ{[\\frac{x − x_i} h]}"],
        ["Their width", "h = \\frac{h_1}{\\sqrt N}", `= ${short(h)}`],
        ["Nearest neighbours, where the k-th lies r away", "\\hat p(x) = \\frac k {2 N r(x)}"],
        ["Their number, rounded, from 2 to N", "k = k_1 \\sqrt N", `→ ${k}`],
      ],
    };
  },
};
