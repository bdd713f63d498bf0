import {
  bayesError,
  bhattacharyyaBound,
  chernoffBound,
  type DecisionRule,
  type Distribution,
  decisionRegions,
  knownClassifier,
  mle,
  neymanPearson,
  normal,
  randomSource,
  withRule,
} from "@densitas/core";
import { massOf, sum } from "@densitas/core/internal";
import { keepingLast } from "../drawing.ts";

export const RULES = ["least error", "least cost", "Neyman-Pearson"] as const;
export type Rule = (typeof RULES)[number];

/** Class A is the standard normal. The mean, the sd and the prior are those of class B. */
export type State = Record<"mean" | "sd" | "prior" | "cost" | "rate" | "n" | "seed", number> & { rule: Rule };

/** Stretches of the line on which a rule says B. */
export type Stretches = readonly { readonly from: number; readonly to: number }[];

/** How a rule does on the true classes. */
export interface Outcome {
  readonly stretches: Stretches;
  readonly falseAlarms: number;
  readonly misses: number;
  readonly error: number;
  readonly risk: number;
}

export function classesOf(mean: number, sd: number): Distribution[] {
  return [normal({ mean: 0, sd: 1 }), normal({ mean, sd })];
}

/** Where a rule says B. */
export function saysB(classes: readonly Distribution[], rule: DecisionRule, prior = 0.5): Stretches {
  const { regions } = decisionRegions(withRule(knownClassifier(classes, { priors: [1 - prior, prior] }), rule));
  return regions.filter(({ decision }) => decision === 1);
}

/** The chance that a value of each class falls on some stretches. */
export function chancesOf(classes: readonly Distribution[], stretches: Stretches): number[] {
  return classes.map((density) => sum(stretches.map((stretch) => massOf(density, stretch))));
}

/** The Bayes error and its two bounds. */
export function limitsOf(
  classes: readonly Distribution[],
  prior: number,
): Record<"error" | "chernoff" | "beta" | "bhattacharyya", number> {
  const known = knownClassifier(classes, { priors: [1 - prior, prior] });
  const { bound, beta } = chernoffBound(known);
  return { error: bayesError(known), chernoff: bound, beta, bhattacharyya: bhattacharyyaBound(known).bound };
}

/** The most powerful test between the true classes. */
export const testOf = /* @__PURE__ */ keepingLast((mean: number, sd: number, rate: number) => {
  const [a, b] = classesOf(mean, sd);
  return neymanPearson(a, b, rate);
});

/** What a rule comes to on the true classes, if it is built from the estimated ones or, without those, from the truth. */
export function outcomeOf({ mean, sd, prior, cost, rate }: State, rule: Rule, estimated?: Distribution[]): Outcome {
  const truth = classesOf(mean, sd);
  const table = [
    [0, 1],
    [cost, 0],
  ];
  const stretches =
    rule === "Neyman-Pearson"
      ? (estimated ? neymanPearson(estimated[0], estimated[1], rate) : testOf(mean, sd, rate)).regions
      : saysB(estimated ?? truth, rule === "least cost" ? { costs: { decisions: [0, 1], table } } : {}, prior);
  const [falseAlarms, found] = chancesOf(truth, stretches);
  const [ofA, ofB] = [(1 - prior) * falseAlarms, prior * (1 - found)];
  return { stretches, falseAlarms, misses: 1 - found, error: ofA + ofB, risk: ofA + cost * ofB };
}

/** A sample of each class, and the normal that is fitted to it. */
export function trainingOf({ mean, sd, n, seed }: State): { samples: Float64Array[]; estimated: Distribution[] } {
  const random = randomSource(seed);
  const samples = classesOf(mean, sd).map((density) => density.draw(n, random));
  return { samples, estimated: samples.map((values) => mle(normal).fit(values).model) };
}
