import { type Distribution, mle, normal, uniform } from "@densitas/core";
import { sum } from "@densitas/core/internal";
import { gridOver, heightAxis, pointsAlong } from "@densitas/engine";
import type { Axis, Chart, Grid, Layer } from "@densitas/schemas";
import { BLUE, curve, keepingLast, ORANGE, short } from "../drawing.ts";
import type { Lesson, Worked } from "../lesson.ts";
import { type Controls, SEED } from "../state.ts";

type Parameter = "mean" | "sd" | "min" | "max";
type State = Record<Parameter | "n" | "seed", number> & { family: "normal" | "uniform" };
type Pair = readonly number[];

/** A family as the lesson sees it: two parameters in a fixed order. */
interface Subject {
  readonly names: readonly Parameter[];
  readonly truth: Pair;
  /** Undefined where the parameters describe no distribution. */
  member(pair: Pair): Distribution | undefined;
  fit(values: Float64Array): Partial<State>;
  readonly formulas: readonly Worked[];
  readonly caption: string;
}

const SUBJECTS: Record<State["family"], Subject> = {
  normal: {
    names: ["mean", "sd"],
    truth: [5, 1.5],
    member: ([mean, sd]) => normal({ mean, sd }),
    fit: (values) => mle(normal).fit(values).model.params,
    formulas: [
      ["The normal density", "p(x|μ,σ) = \\frac 1 {σ \\sqrt{2π}} \\exp {[−\\frac{(x−μ)^2}{2σ^2}]}"],
      ["The slope along μ is zero at", "\\hat μ = \\frac 1 n ∑_{i=1}^n x_i"],
      ["The slope along σ is zero at", "\\hat σ = \\sqrt{\\frac 1 n ∑_{i=1}^n (x_i − \\hat μ)^2}"],
    ],
    caption: "The top is smooth, so the slope there is zero.",
  },
  uniform: {
    names: ["min", "max"],
    truth: [2, 8],
    member: ([min, max]) => (min < max ? uniform({ min, max }) : undefined),
    fit: (values) => mle(uniform).fit(values).model.params,
    formulas: [
      ["The uniform density", 'p(x|a,b) = \\frac 1 {b−a} " for " a ≤ x ≤ b'],
      ["The lower end can rise until", "\\hat a = \\min_i x_i"],
      ["The upper end can fall until", "\\hat b = \\max_i x_i"],
    ],
    caption: "It climbs until a value is left out, and then drops to −∞. No slope is zero.",
  },
};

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
const CELLS = 80;
/** Contours lie this far below the greatest log-likelihood. */
const DROPS = [27, 9, 3, 1];

function axisOf(name: Parameter): Axis {
  const { label, span } = CONTROLS[name];
  return { label, domain: [span.min, span.max] };
}

/** A sample, its log-likelihood as a function of the parameters, and where that is greatest. */
export function likelihoodOf({ family, n, seed }: Pick<State, "family" | "n" | "seed">): {
  values: Float64Array;
  logLikelihood(pair: Pair): number;
  best: Pair;
} {
  const { names, truth, member, fit } = SUBJECTS[family];
  // Two decimals, as if measured, so that the extremes can be typed.
  const values = (member(truth) as Distribution).draw(n, seed).map((value) => Math.round(100 * value) / 100);
  const params = fit(values);
  return {
    values,
    best: names.map((name) => params[name] as number),
    logLikelihood(pair) {
      const density = member(pair);
      return density ? sum(values.map((value) => density.logDensity(value))) : -Infinity;
    },
  };
}

/** How far the log-likelihood lies below its maximum, over both parameters. */
const surfaceOf = keepingLast((family: State["family"], n: number, seed: number): Grid => {
  const { logLikelihood, best } = likelihoodOf({ family, n, seed });
  const [across, up] = SUBJECTS[family].names.map(axisOf);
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
    const { names, truth, formulas, caption } = subject;
    const { values, logLikelihood, best } = likelihoodOf(state);
    const guess = names.map((name) => state[name]);
    const [yours, top, axes] = [logLikelihood(guess), logLikelihood(best), names.map(axisOf)];
    const floor = Math.min(top - 30, yours > -Infinity ? yours - 0.15 * (top - yours) : 0);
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
      caption: "The contours lie 1, 3, 9 and 27 below the maximum.",
      x: axes[0],
      y: axes[1],
      layers: [
        { kind: "contours", grid: surfaceOf(state.family, state.n, state.seed), levels: DROPS.map((drop) => -drop) },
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
