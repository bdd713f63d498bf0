import type { DecisionRule, Label } from "@densitas/schemas";
import { type Classifier, mostProbable } from "../classify/classifier.ts";
import type { Data } from "../data/convert.ts";
import { DensitasError } from "../errors.ts";
import { checkNames, copied } from "../options.ts";
import { listed, quoted } from "../wording.ts";

/** The decision for a row that is rejected. */
export const UNDECIDED = -1;

/** A classifier under any rule, or none. */
interface AnyClassifier<Class extends Label> extends Omit<Classifier<Class>, "predict" | "withPriors"> {
  withPriors(priors: readonly number[]): AnyClassifier<Class>;
}

/** A classifier whose `predict` follows a decision rule. */
export interface Decider<Class extends Label = Label> extends AnyClassifier<Class> {
  readonly rule: DecisionRule;
  /** The classes, then any other decisions of the cost table. */
  readonly decisions: readonly Label[];
  /** The index in `decisions` for each row of these posteriors, or −1 where it is rejected. */
  decide(posteriors: readonly Float64Array[]): Int32Array;
  /** The decision for each row, or null where it is rejected. */
  predict(data: Data): (Label | null)[];
  withPriors(priors: readonly number[]): Decider<Class>;
}

function checkRule({ costs, threshold, reject = 0 }: DecisionRule, classes: readonly Label[]): void {
  const refuse = (option: string, message: string): never => {
    throw new DensitasError("invalid-parameter", message, { option });
  };
  if (!(reject >= 0 && reject <= 1)) refuse("reject", `the reject threshold must lie from 0 to 1, not ${reject}`);
  if (costs && threshold) refuse("costs", "a rule has costs or a false-positive threshold, not both");
  if (threshold && (classes.length !== 2 || !classes.includes(threshold.positive))) {
    refuse(
      "positive",
      `a false-positive rate needs two classes, one of them positive; there are ${listed(classes.map(quoted))}`,
    );
  }
  if (!costs) return;
  const { decisions, table } = costs;
  const fits = (row: readonly number[]): boolean => row.length === decisions.length && row.every(Number.isFinite);
  if (
    !decisions?.length ||
    new Set(decisions).size < decisions.length ||
    table?.length !== classes.length ||
    !table.every(fits)
  ) {
    refuse(
      "costs",
      "the costs need { decisions, table }: a row for each class, with a finite number for each distinct decision",
    );
  }
}

/** The risk of a decision is Σ cost(class, decision) P(class | x). */
function leastRisk(posteriors: readonly Float64Array[], table: readonly (readonly number[])[]): Int32Array {
  const gains = table[0].map((_, decision) => {
    const gain = new Float64Array(posteriors[0].length);
    posteriors.forEach((column, index) => {
      const cost = table[index][decision];
      for (let row = 0; row < gain.length; row++) gain[row] -= cost * column[row];
    });
    return gain;
  });
  return mostProbable(gains);
}

/** log p(x | positive) − log p(x | other) of each row, whatever the priors; kept finite so that it can be saved. */
export function logRatios(
  posteriors: readonly Float64Array[],
  priors: readonly number[],
  positive: number,
): Float64Array {
  const priorOdds = Math.log(priors[positive] / priors[1 - positive]);
  const other = posteriors[1 - positive];
  return posteriors[positive].map((p, row) =>
    Math.max(-1000, Math.min(1000, Math.log(p) - Math.log(other[row]) - priorOdds)),
  );
}

/** The classifier under a decision rule: least risk, a threshold on the likelihood ratio, a reject option. */
export function withRule<Class extends Label>(classifier: AnyClassifier<Class>, given: DecisionRule): Decider<Class> {
  checkNames("withRule", given, ["costs", "threshold", "reject"]);
  const rule = copied(given);
  const { classes, priors } = classifier;
  const { costs, threshold, reject } = rule;
  checkRule(rule, classes);
  const decisions = [...new Set<Label>([...classes, ...(costs?.decisions ?? [])])];

  const choose = (posteriors: readonly Float64Array[]): Int32Array => {
    if (costs) {
      const places = costs.decisions.map((decision) => decisions.indexOf(decision));
      return leastRisk(posteriors, costs.table).map((column) => places[column]);
    }
    if (!threshold) return mostProbable(posteriors);
    const positive = decisions.indexOf(threshold.positive);
    return Int32Array.from(logRatios(posteriors, priors, positive), (ratio) =>
      ratio > threshold.logRatio ? positive : 1 - positive,
    );
  };
  const decide = (posteriors: readonly Float64Array[]): Int32Array => {
    const chosen = choose(posteriors);
    if (!reject) return chosen;
    return mostProbable(posteriors).map((best, row) => (posteriors[best][row] < reject ? UNDECIDED : chosen[row]));
  };
  return {
    ...classifier,
    rule,
    decisions,
    decide,
    predict: (data) => Array.from(decide(classifier.posteriors(data)), (index) => decisions[index] ?? null),
    withPriors: (others) => withRule(classifier.withPriors(others), rule),
  };
}
