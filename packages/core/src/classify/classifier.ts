import type { Label, SavedClassifier, Variable } from "@densitas/schemas";
import { type Data, toPoints } from "../data/convert.ts";
import { constantScorer, rememberMarginals, type Scorer, scoreSample } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { sum } from "../numeric/arrays.ts";
import { STRIDE } from "../vector/scratch.ts";
import { counted } from "../wording.ts";
import type { ClassModel } from "./class-model.ts";

/** What a classifier is made of. */
export interface ClassifierParts<Class extends Label = Label> {
  readonly classes: readonly Class[];
  /** P(class), in the order of `classes`. */
  readonly priors: readonly number[];
  /** p(x | class) */
  readonly model: ClassModel;
  /** The columns by name, where they are known; records are read by them. */
  readonly variables?: readonly Variable[];
}

/** Decides by P(class | x) ∝ p(x | class) P(class). Missing cells are integrated out. */
export interface Classifier<Class extends Label = Label> extends ClassifierParts<Class> {
  /** P(class | x) of every row: one array for each class. */
  posteriors(data: Data): Float64Array[];
  /** The most probable class of each row. */
  predict(data: Data): Class[];
  /** The same densities under other priors, which need not sum to one. */
  withPriors(priors: readonly number[]): Classifier<Class>;
  toJSON(): SavedClassifier;
}

/** Bayes' rule in logs. Where no class can give a row, its posteriors are the priors. */
function posteriorScorer(likelihoods: Scorer, priors: readonly number[]): Scorer {
  const logPriors = priors.map(Math.log);
  return (scratch) => {
    const score = likelihoods(scratch);
    const logWeights = scratch.store(logPriors);
    return (input, rows, output) => {
      score(input, rows, output);
      scratch.kernels.logSumExp(output, priors.length, rows, logWeights, 0);
      if (scratch.kernels.allFinite(output, 1, rows)) return;
      for (let at = output / 8; at < output / 8 + rows; at++) {
        if (!Number.isNaN(scratch.numbers[at])) continue;
        for (let index = 0; index < priors.length; index++) scratch.numbers[at + (index * STRIDE) / 8] = priors[index];
      }
    };
  };
}

/** The index of the largest posterior of each row; the first of equals. */
export function mostProbable(posteriors: readonly Float64Array[]): Int32Array {
  const best = new Int32Array(posteriors[0].length);
  const highest = posteriors[0].slice();
  for (let index = 1; index < posteriors.length; index++) {
    const column = posteriors[index];
    for (let row = 0; row < best.length; row++) {
      if (column[row] <= highest[row]) continue;
      highest[row] = column[row];
      best[row] = index;
    }
  }
  return best;
}

function normalized(priors: readonly number[], count: number): readonly number[] {
  const total = sum(priors);
  if (priors.length !== count || !(total > 0 && total < Infinity) || priors.some((prior) => prior < 0)) {
    throw new DensitasError(
      "invalid-parameter",
      `the priors must be ${counted(count, "number")}, none negative and not all 0`,
    );
  }
  // Priors that were normalised before keep every digit, so that a saved model reloads exactly.
  return Math.abs(total - 1) < 1e-12 ? priors : priors.map((prior) => prior / total);
}

/** The Bayes classifier of these priors and class densities. */
export function classifier<Class extends Label>(parts: ClassifierParts<Class>): Classifier<Class> {
  const { classes, model, variables } = parts;
  if (model.classCount !== classes.length || new Set(classes).size !== classes.length) {
    throw new DensitasError(
      "invalid-parameter",
      `there must be ${model.classCount} distinct classes, one for each density`,
    );
  }
  const priors = normalized(parts.priors, classes.length);
  const scorer = posteriorScorer(model.scorer, priors);
  const marginal = rememberMarginals((present) =>
    present.length === 0 ? constantScorer(priors) : posteriorScorer(model.marginal(present).scorer, priors),
  );
  const incomplete = model.incompleteScorer && posteriorScorer(model.incompleteScorer, priors);
  const posteriors = (data: Data): Float64Array[] =>
    scoreSample(toPoints(data, model.dimension, variables), classes.length, scorer, marginal, incomplete);
  return {
    classes,
    priors,
    model,
    variables,
    posteriors,
    predict(data) {
      const best = mostProbable(posteriors(data));
      const labels = new Array<Class>(best.length);
      for (let row = 0; row < best.length; row++) labels[row] = classes[best[row]];
      return labels;
    },
    withPriors: (others) => classifier({ ...parts, priors: others }),
    toJSON: () => ({ classes, priors, model: model.toJSON() }),
  };
}
