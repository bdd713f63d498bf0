import type { Label } from "@densitas/schemas";
import type { Classifier } from "../classify/classifier.ts";
import { type Decider, withRule } from "../decide/rule.ts";
import { sum } from "../numeric/arrays.ts";
import { densitiesOf } from "./known.ts";
import { massOf, supportOf } from "./line.ts";

/** How a rule divides the line. */
export interface DecisionRegions {
  /** Where the decision changes, in ascending order. */
  readonly boundaries: number[];
  /** The stretches between them, with the chance that a value of each class falls there. Null is a rejection. */
  readonly regions: { from: number; to: number; decision: Label | null; chances: number[] }[];
  /** The chance of deciding on a wrong class. */
  readonly error: number;
  /** The expected cost, under a rule with costs. A rejection costs nothing. */
  readonly risk?: number;
}

/** The decision regions of a classifier of one variable, under its priors and any rule that `withRule` gave it. */
export function decisionRegions(classifier: Classifier | Decider): DecisionRegions {
  const { decide, posteriors, decisions, classes, priors, rule } =
    "rule" in classifier ? classifier : withRule(classifier, {});
  const { densities, cut } = supportOf(densitiesOf(classifier));
  const regions = cut((points) => decide(posteriors(points))).map(({ from, to, value }) => ({
    from,
    to,
    decision: value < 0 ? null : decisions[value],
    chances: densities.map((density) => massOf(density, { from, to })),
  }));
  const expected = (loss: (index: number, decision: Label) => number): number =>
    sum(
      regions.flatMap(({ decision, chances }) =>
        decision === null ? [] : chances.map((chance, index) => priors[index] * chance * loss(index, decision)),
      ),
    );
  const { costs } = rule;
  return {
    boundaries: regions.slice(1).map(({ from }) => from),
    regions,
    error: expected((index, decision) => Number(decision !== classes[index] && classes.includes(decision))),
    risk: costs && expected((index, decision) => costs.table[index][costs.decisions.indexOf(decision)]),
  };
}
