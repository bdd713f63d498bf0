// Held-out predictions are kept free of priors, so that other priors need no new fit.
import type { Note } from "@densitas/core";
import {
  type FoldScore,
  type Folds,
  type HeldOut,
  type LabelledFold,
  range,
  scoreFold,
  sum,
} from "@densitas/core/internal";
import type { FoldResult } from "./cross-validation-fold.ts";

/** A fold's held-out rows, with p(x | class) up to a factor that is common to the row. */
export interface FoldLikelihoods extends Omit<HeldOut, "posteriors"> {
  readonly likelihoods: readonly Float64Array[];
}

/** The folds that could be fitted, with each of their classes moved to its place among the model's. */
export function likelihoodsOf(
  { folds, totals }: Folds,
  results: readonly FoldResult[],
  places: readonly number[],
  classCount: number,
): FoldLikelihoods[] {
  const total = sum(totals);
  return results.flatMap((result, at) => {
    if ("fault" in result) return [];
    const { truth, heldOut } = folds[at];
    const likelihoods = range(classCount).map((place) => {
      const index = places.indexOf(place);
      return result.posteriors[index]?.map((p) => p * (total / totals[index])) ?? new Float64Array(truth.length);
    });
    return [{ likelihoods, truth: truth.map((code) => places[code]), weights: heldOut.weights }];
  });
}

/** Bayes' rule. Where no class with a prior above 0 can give a row, its posteriors are the priors. */
export function underPriors({ likelihoods, truth, weights }: FoldLikelihoods, priors: readonly number[]): HeldOut {
  const sums = new Float64Array(truth.length);
  likelihoods.forEach((column, index) => {
    for (let row = 0; row < sums.length; row++) sums[row] += priors[index] * column[row];
  });
  const posteriors = likelihoods.map((column, index) => {
    const [prior, own] = [priors[index], new Float64Array(sums.length)];
    for (let row = 0; row < own.length; row++) own[row] = sums[row] > 0 ? (prior * column[row]) / sums[row] : prior;
    return own;
  });
  return { posteriors, truth, weights };
}

/** Gives every row the class frequencies as its posteriors. */
export function majorityScore({ truth, heldOut: { weights } }: LabelledFold, totals: readonly number[]): FoldScore {
  const total = sum(totals);
  return scoreFold({
    posteriors: totals.map((own) => new Float64Array(truth.length).fill(own / total)),
    truth,
    weights,
  });
}

/** Says in how many folds a model could not be fitted, if in any. */
export function faultNotes(model: string, results: readonly FoldResult[]): Note[] {
  const faults = results.flatMap((result) => ("fault" in result ? [result.fault] : []));
  const message = `Cross-validation could not fit ${model} in ${faults.length} of ${results.length} folds, which its figures leave out: ${faults[0]}.`;
  return faults.length > 0 ? [{ code: "failed-fold", message }] : [];
}
