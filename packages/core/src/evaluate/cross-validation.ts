import type { FoldScores, Label } from "@densitas/schemas";
import { type ClassifierEstimator, labelledSample } from "../classify/bayes-classifier.ts";
import { rowsByClass } from "../classify/class-sorter.ts";
import { mostProbable } from "../classify/classifier.ts";
import { type CodedLabels, compareLabels, type Labels } from "../classify/labels.ts";
import type { Data } from "../data/convert.ts";
import { joinSamples } from "../data/join.ts";
import { type Sample, selectRows } from "../data/sample.ts";
import { type FitOptions, noRowsError } from "../data/training.ts";
import { DensitasError, optionError } from "../errors.ts";
import { sum } from "../numeric/arrays.ts";
import { randomSource, type Seed } from "../numeric/random.ts";
import { checkNames } from "../options.ts";
import type { Predictions } from "./curves.ts";
import { type FoldRows, joinClasses, stratifiedFolds, subsample } from "./folds.ts";
import { logLossOf } from "./metrics.ts";
import { countObservations } from "./observations.ts";

/** Options of cross-validation. */
export interface CrossValidationOptions extends Pick<FitOptions, "weights"> {
  /** 5 by default. */
  readonly folds?: number;
  readonly seed?: Seed;
  /** More distinct rows than this are subsampled; by default none are. */
  readonly mostRows?: number;
}

/** Rows to fit to, and rows to judge the fit by. Plain data, which can go to another thread. */
export interface LabelledFold {
  readonly training: Sample;
  readonly labels: CodedLabels;
  /** Its weights give each class the share that it has in the whole table. */
  readonly heldOut: FoldRows;
  readonly truth: Uint16Array;
}

/** A table cut into folds. */
export interface Folds<Class extends Label = Label> {
  /** In the order that a classifier gives them. */
  readonly classes: readonly Class[];
  /** The weight of each class in the whole table. */
  readonly totals: readonly number[];
  /** How many separate observations of each class take part. A class of one is never held out. */
  readonly observations: readonly number[];
  readonly folds: readonly LabelledFold[];
  /** How many distinct rows take part, and whether they are a subsample. */
  readonly size: number;
  readonly sampled: boolean;
}

/** Cuts stratified folds, in which the copies of a row stay together. */
export function cutFolds<Class extends Label>(
  data: Data,
  given: Labels<Class>,
  options: CrossValidationOptions = {},
): Folds<Class> {
  checkNames("crossValidate", options, ["weights", "folds", "seed", "mostRows"]);
  const { folds: count = 5, mostRows = Infinity } = options;
  if (!(Number.isInteger(count) && count >= 2 && count <= 100)) {
    throw optionError("folds", `the number of folds must be from 2 to 100, not ${count}`);
  }
  const random = randomSource(options.seed);
  const { sample, labels } = labelledSample(data, given, options);
  const members = rowsByClass(labels)
    .map((rows, index) => ({ rows, label: labels.classes[index] }))
    .filter(({ rows }) => rows.length > 0)
    .sort((a, b) => compareLabels(a.label, b.label));
  if (members.length === 0) throw noRowsError();
  const classes = members.map(({ label }) => label);
  const all = countObservations(members.map(({ rows }) => selectRows(sample, rows)));
  const chosen = subsample(all, mostRows, random);
  const [totals, kept] = [all, chosen].map((each) => each.map(({ weights }) => sum(weights)));
  const scales = totals.map((total, index) => (total / kept[index]) * (sum(kept) / sum(totals)));
  const folds = stratifiedFolds(chosen, count, random).map((fold): LabelledFold => {
    const [training, heldOut] = [joinClasses(fold.training), joinClasses(fold.heldOut)];
    const plain = training.sample.weights.every((weight) => weight === 1);
    const weights = heldOut.sample.weights.map((weight, row) => weight * scales[heldOut.codes[row]]);
    return {
      training: plain ? { ...training.sample, weights: undefined } : training.sample,
      labels: { codes: training.codes, classes },
      heldOut: { ...heldOut.sample, weights },
      truth: heldOut.codes,
    };
  });
  const observations = chosen.map((own) => sum(own.observations));
  return { classes, totals, observations, folds, size: sum(chosen.map(({ size }) => size)), sampled: chosen !== all };
}

/** Posteriors of rows that the model was not fitted to. */
export type HeldOut = Required<Predictions>;

/** Fits to a fold's training rows, and gives the posteriors of its held-out ones under these priors. */
export function predictFold(estimator: ClassifierEstimator, fold: LabelledFold, priors: readonly number[]): HeldOut {
  const { model } = estimator.fit(fold.training, fold.labels);
  return {
    posteriors: model.withPriors(priors).posteriors(fold.heldOut),
    truth: fold.truth,
    weights: fold.heldOut.weights,
  };
}

/** The total weight of a fold's held-out rows, and their mean accuracy and log-loss. */
export interface FoldScore {
  readonly weight: number;
  readonly accuracy: number;
  readonly logLoss: number;
}

/** Scores the most probable class, whatever the decision rule, so that models compare. */
export function scoreFold({ posteriors, truth, weights }: HeldOut): FoldScore {
  const best = mostProbable(posteriors);
  const weight = sum(weights);
  let [right, loss] = [0, 0];
  for (let row = 0; row < truth.length; row++) {
    if (best[row] === truth[row]) right += weights[row];
    loss += weights[row] * logLossOf(posteriors[truth[row]][row]);
  }
  return { weight, accuracy: right / weight, logLoss: loss / weight };
}

/** The means over all held-out rows, and the standard deviations between folds. */
export function overFolds(scores: readonly FoldScore[]): FoldScores {
  const total = sum(scores.map(({ weight }) => weight));
  const [accuracy, logLoss] = (["accuracy", "logLoss"] as const).map((key) => {
    const mean = sum(scores.map((score) => score.weight * score[key])) / total;
    const variance = sum(scores.map((score) => score.weight * (score[key] - mean) ** 2)) / total;
    return { mean, sd: scores.length > 1 ? Math.sqrt((variance * scores.length) / (scores.length - 1)) : null };
  });
  return { accuracy: accuracy.mean, accuracySd: accuracy.sd, logLoss: logLoss.mean, logLossSd: logLoss.sd };
}

/** The held-out predictions of all folds, one fold after another. */
export function joinHeldOut(folds: readonly HeldOut[]): HeldOut {
  const tables = folds.map(({ posteriors, truth, weights }) => ({
    columns: [Float64Array.from(truth), weights, ...posteriors],
    size: truth.length,
  }));
  const [truth, weights, ...posteriors] = joinSamples(tables).columns;
  return { posteriors, truth, weights };
}

/** How an estimator does on rows that it has not seen. */
export interface CrossValidated<Class extends Label = Label> extends FoldScores {
  readonly classes: readonly Class[];
  /** `truth` holds indices into `classes`, and `rows` the index of each row in the data. */
  readonly heldOut: HeldOut & { readonly rows: Uint32Array };
}

/** Stratified cross-validation. The whole fit, with any choices that it makes, is repeated in each fold. */
export function crossValidate<Class extends Label>(
  estimator: ClassifierEstimator,
  data: Data,
  labels: Labels<Class>,
  options?: CrossValidationOptions,
): CrossValidated<Class> {
  const { classes, totals, folds } = cutFolds(data, labels, options);
  if (folds.length === 0) throw new DensitasError("no-rows", "no class has a second row to hold out");
  const predicted = folds.map((fold) => predictFold(estimator, fold, totals));
  const { rows } = joinClasses(folds.map(({ heldOut }) => heldOut)).sample;
  return { classes, ...overFolds(predicted.map(scoreFold)), heldOut: { ...joinHeldOut(predicted), rows } };
}
