// The Neyman-Pearson rule: detect as many positive rows as a rate of false alarms allows.
import { type Decider, DensitasError } from "@densitas/core";
import {
  falsePositiveThreshold,
  gather,
  listed,
  logRatios,
  optionError,
  quoted,
  rowsWhere,
  sum,
} from "@densitas/core/internal";
import type { DecisionRule, Job, TrainReport } from "@densitas/schemas";
import type { Validation } from "./cross-validation.ts";
import { findClass } from "./decision.ts";

/** Refuses options that cannot give a threshold, before any work is done. */
export function checkDetection({ positive, falsePositiveRate, costs, folds }: Job<"train">): void {
  if (positive === undefined && falsePositiveRate === undefined) return;
  if (positive === undefined)
    throw optionError("positive", "--false-positive-rate needs --positive, the class to detect");
  if (falsePositiveRate === undefined) throw optionError("falsePositiveRate", "--positive needs --false-positive-rate");
  if (costs !== undefined) throw optionError("costs", "give --costs or --false-positive-rate, not both");
  if (folds === 0)
    throw optionError("folds", "--false-positive-rate sets its threshold on held-out rows, so --folds cannot be 0");
}

/** The index of the class to detect, if there is one. */
export function positiveClass({ classes, priors }: Decider, { positive }: Job<"train">): number | undefined {
  if (positive === undefined) return undefined;
  if (classes.length !== 2) {
    throw new DensitasError(
      "invalid-label",
      `a false-positive rate needs two classes, but there are ${listed(classes.map(quoted))}`,
    );
  }
  if (priors.includes(0)) throw optionError("classPriors", "a false-positive rate needs both class priors above 0");
  return findClass(classes, positive, "--positive");
}

/** Sets the threshold on the held-out negative rows. */
export function withThreshold(
  model: Decider,
  positive: number,
  rate: number,
  { found, notes }: Validation,
): { threshold: DecisionRule["threshold"]; detection: TrainReport["detection"] } {
  if (!found) {
    throw new DensitasError("no-estimate", `the threshold needs held-out rows. ${notes.at(-1)?.message}`);
  }
  const { posteriors, truth, weights } = found.under(model.priors).heldOut;
  const ratios = logRatios(posteriors, model.priors, positive);
  const [negatives, positives] = [1 - positive, positive].map((index) => {
    const rows = rowsWhere(truth.length, (row) => truth[row] === index);
    const own = gather(weights, rows);
    const total = sum(own);
    // The guarantee rests on how many observations there were, whatever the scale of their weights.
    const count = Math.round(found.observations[index]);
    return { ratios: gather(ratios, rows), weights: own.map((weight) => (weight * count) / total), count };
  });
  const logRatio = falsePositiveThreshold(negatives.ratios, rate, negatives.weights);
  const shareAbove = (own: typeof negatives): number =>
    sum(own.weights.filter((_, row) => own.ratios[row] > logRatio)) / own.count;
  return {
    threshold: { positive: model.classes[positive], logRatio },
    detection: {
      falsePositiveRate: shareAbove(negatives),
      power: positives.ratios.length > 0 ? shareAbove(positives) : null,
    },
  };
}
