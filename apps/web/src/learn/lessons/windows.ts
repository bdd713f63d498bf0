import { heightAxis, pointsAlong } from "@densitas/engine";
import type { Chart } from "@densitas/schemas";
import { rug, short } from "../drawing.ts";
import type { Lesson } from "../lesson.ts";
import { SEED } from "../state.ts";
import {
  type Estimate,
  errorLines,
  METHODS,
  POINTS,
  SIZES,
  type State,
  TRUTHS,
  windowsOf,
  X,
} from "./three-estimates.ts";

function errorChart(state: State, now: readonly Estimate[]): Chart {
  return {
    kind: "layers",
    id: "errors",
    title: "The errors as the sample grows",
    caption:
      "In the end, bins of a fixed width stop improving; shrinking windows do not. The upright line marks your N.",
    x: SIZES,
    y: { label: "error", domain: [0.02, 3], format: "log" },
    layers: [{ kind: "rule", axis: "x", at: [state.n] }, ...errorLines(state, now)],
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
    h1: {
      label: "Window width h₁",
      hint: "The width is h = h₁ / √N",
      start: 3,
      span: { min: 0.5, max: 30, log: true },
    },
    k1: { label: "Neighbours k₁", hint: "Their number is k = k₁ √N", start: 1, span: { min: 0.2, max: 5, log: true } },
    seed: SEED,
  },
  show(state) {
    const { values, truth, estimates } = windowsOf(state);
    const [, h, k] = estimates.map(({ smoothing }) => smoothing);
    const settings = estimates.map(({ smoothing }, index) => `${METHODS[index].symbol} = ${short(smoothing)}`);
    const [x, y] = [pointsAlong(X, POINTS), heightAxis("density", [1.6 * Math.max(...truth)])];
    const charts = estimates.map(
      ({ heights }, index): Chart => ({
        kind: "layers",
        id: METHODS[index].id,
        title: `${METHODS[index].name}, ${settings[index]}`,
        caption: METHODS[index].caption,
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
        `${METHODS[index].name}: error`,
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
