import { type Distribution, mle, normal, uniform } from "@densitas/core";
import { sum } from "@densitas/core/internal";
import type { Worked } from "../lesson.ts";

export type Parameter = "mean" | "sd" | "min" | "max";
export type State = Record<Parameter | "n" | "seed", number> & { family: "normal" | "uniform" };
export type Pair = readonly number[];

/** A family as the lesson sees it: two parameters in a fixed order. */
export interface Subject {
  readonly names: readonly Parameter[];
  readonly truth: Pair;
  /** How far to each side of the truth the charts look. */
  readonly reach: number;
  /** Undefined where the parameters describe no distribution. */
  member(pair: Pair): Distribution | undefined;
  fit(values: Float64Array): Partial<State>;
  readonly formulas: readonly Worked[];
  readonly caption: string;
}

export const SUBJECTS: Record<State["family"], Subject> = {
  normal: {
    names: ["mean", "sd"],
    truth: [5, 1.5],
    reach: 4,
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
    reach: 1.5,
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
