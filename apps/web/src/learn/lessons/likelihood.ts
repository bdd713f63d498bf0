import type { Distribution } from "@densitas/core";
import { gridOver, heightAxis, pointsAlong } from "@densitas/engine";
import type { Axis, Chart, Grid, Layer } from "@densitas/schemas";
import { BLUE, curve, keepingLast, ORANGE, short } from "../drawing.ts";
import type { Lesson, Worked } from "../lesson.ts";
import { type Controls, SEED } from "../state.ts";
import { likelihoodOf, type Pair, type Parameter, type State, SUBJECTS, type Subject } from "./two-families.ts";

const CONTROLS = {
  family: { label: "Family", start: "normal", choices: Object.keys(SUBJECTS) },
  mean: { label: "Mean μ", start: 3.5, span: { min: 1, max: 9 } },
  sd: { label: "Standard deviation σ", start: 2.5, span: { min: 0.1, max: 5 } },
  min: { label: "Lower end a", start: 1, span: { min: 0, max: 8 } },
  max: { label: "Upper end b", start: 9, span: { min: 2, max: 10 } },
  n: { label: "Sample size n", start: 12, span: { min: 5, max: 100, whole: true } },
  seed: SEED,
} satisfies Controls<State>;

const X: Axis = { label: "x", domain: [0, 10] };
const CELLS = 60;
/** Contours lie this far below the greatest log-likelihood. */
const DROPS = [27, 9, 3, 1];

/** A parameter's axis: whole numbers that hold these values, within the span of its slider. */
function axisOf(name: Parameter, held: readonly number[]): Axis {
  const { label, span } = CONTROLS[name];
  const [low, high] = [Math.floor(Math.min(...held) - 0.2), Math.ceil(Math.max(...held) + 0.2)];
  // The margin keeps a point at the end of a slider whole.
  return { label, domain: [Math.max(span.min, low) - 0.08, Math.min(span.max, high) + 0.08] };
}

/** How far the log-likelihood lies below its maximum, over both parameters. */
const surfaceOf = keepingLast((family: State["family"], n: number, seed: number, [across, up]: Axis[]): Grid => {
  const { logLikelihood, best } = likelihoodOf({ family, n, seed });
  const [[xs, ys], top] = [gridOver(across, up, CELLS, CELLS), logLikelihood(best)];
  const values = Array.from(xs, (x, cell) => Math.max(-1.2 * DROPS[0], logLikelihood([x, ys[cell]]) - top));
  return { width: CELLS, height: CELLS, values };
});

function sampleChart({ member }: Subject, values: Float64Array, guess: Pair, best: Pair): Chart {
  const [yours, fitted] = [member(guess), member(best) as Distribution];
  const x = Array.from(values);
  const heights = x.map((value) => (yours ? Math.exp(yours.logDensity(value)) : 0));
  const stems = { x: x.flatMap((at) => [at, at, Number.NaN]), y: heights.flatMap((top) => [0, top, Number.NaN]) };
  const ofYours = yours ? [curve(yours, X, { name: "your density", color: BLUE, style: "filled" })] : [];
  const curves = [...ofYours, curve(fitted, X, { name: "the most likely", color: ORANGE, style: "dashed" })];
  return {
    kind: "layers",
    id: "sample",
    title: "The sample under your density",
    caption: "The likelihood is the product of the heights of the stems. One low stem spoils it.",
    x: X,
    y: heightAxis("density", [0.3, ...curves.flatMap(({ y }) => y)]),
    layers: [{ kind: "line", ...stems }, ...curves, { kind: "points", name: "sample", x, y: heights }],
  };
}

function spot(name: string, color: number, [x, y]: Pair): Layer {
  return { kind: "points", name, color, x: [x], y: [y] };
}

/** Maximum likelihood, for a family with a smooth maximum and one without. */
export const likelihoodLesson: Lesson<State> = {
  name: "likelihood",
  title: "Maximum likelihood",
  paragraphs: [
    "Each choice of parameters gives a density, and that density has a height at every value of the sample. The product of those heights is the likelihood. Maximum likelihood picks the parameters that make it largest.",
    "For the normal, the top of the log-likelihood is smooth, and setting its derivatives to zero finds it. For the uniform that recipe fails: the likelihood grows as the ends close in, and falls to zero once they pass a value. Its maximum sits at the extremes of the sample.",
  ],
  prompts: [
    ["Climb to the top by hand, then raise n. The peak narrows: more data rules out more guesses.", { n: 5 }],
    [
      "Slide the ends of the uniform inwards until the likelihood collapses. The true ends are 2 and 8. Can any sample put the estimates outside them?",
      { family: "uniform", n: 8 },
    ],
  ],
  controls: CONTROLS,
  show(state) {
    const subject = SUBJECTS[state.family];
    const { names, truth, reach, formulas, caption } = subject;
    const { values, logLikelihood, best } = likelihoodOf(state);
    const guess = names.map((name) => state[name]);
    const [yours, top] = [logLikelihood(guess), logLikelihood(best)];
    const axes = names.map((name, index) =>
      axisOf(name, [truth[index] - reach, truth[index] + reach, guess[index], best[index]]),
    );
    const floor = Math.min(top - 15, yours > -Infinity ? yours - 0.15 * (top - yours) : 0);
    const y: Axis = { label: "log-likelihood", domain: [floor, top + 0.1 * (top - floor)] };
    const slices = axes.map((axis, index): Chart => {
      const x = [...pointsAlong(axis, 200), best[index], guess[index]].sort((a, b) => a - b);
      const logs = x.map((value) => logLikelihood(guess.with(index, value)));
      const hint = logs.some(Number.isFinite) ? caption : "It is −∞ all along, as the other end leaves out a value.";
      return {
        kind: "layers",
        id: `along-${names[index]}`,
        title: `Along the ${axis.label[0].toLowerCase()}${axis.label.slice(1)}`,
        caption: `The other parameter stays where you set it. ${hint}`,
        x: axis,
        y,
        layers: [
          { kind: "rule", name: "the maximum over both", color: ORANGE, axis: "y", at: [top] },
          { kind: "line", color: BLUE, x, y: logs },
          spot("you", BLUE, [guess[index], Math.max(floor, yours)]),
        ],
      };
    });
    const surface: Chart = {
      kind: "layers",
      id: "surface",
      title: "The log-likelihood of both parameters",
      caption: "The contours lie 1, 3, 9 and 27 below the maximum. Beyond the last, the sample is all but impossible.",
      x: axes[0],
      y: axes[1],
      layers: [
        {
          kind: "contours",
          grid: surfaceOf(state.family, state.n, state.seed, axes),
          levels: DROPS.map((drop) => -drop),
        },
        spot("the maximum", ORANGE, best),
        spot("you", BLUE, guess),
      ],
    };
    const lost = guess[0] < guess[1] ? "a value lies outside your ends" : "a must lie below b";
    return {
      figures: [
        ["Your log-likelihood", short(yours), yours > -Infinity ? `the maximum is ${short(top)}` : lost],
        ["Your likelihood", short(Math.exp(yours - top)), "as a share of the maximum"],
        ...axes.map(({ label }, index) => [label, short(best[index]), `most likely; truly ${truth[index]}`] as const),
      ],
      charts: [sampleChart(subject, values, guess, best), surface, ...slices],
      formulas: [
        ["The log-likelihood of parameters θ", "ℓ(θ) = ∑_{i=1}^n \\ln p(x_i|θ)", `= ${short(yours)}`],
        formulas[0],
        ...best.map((value, index): Worked => [formulas[index + 1][0], formulas[index + 1][1], `= ${short(value)}`]),
      ],
      idle: SUBJECTS[state.family === "normal" ? "uniform" : "normal"].names,
      action: {
        label: "Jump to the maximum",
        change: Object.fromEntries(names.map((name, index) => [name, Number(best[index].toFixed(4))])),
      },
    };
  },
};
