import { type ClassifierEstimator, DensitasError } from "@densitas/core";
import { type FoldScore, type HeldOut, type LabelledFold, predictFold, scoreFold } from "@densitas/core/internal";
import type { Settings, Task } from "@densitas/schemas";
import { builtInCatalog } from "../catalog/built-in.ts";
import { findModel } from "../catalog/catalog.ts";

/** One model on one fold. */
export interface FoldJob {
  readonly settings: Settings;
  readonly fold: LabelledFold;
  readonly priors: readonly number[];
  /** Whether the posteriors are wanted besides their score. */
  readonly keep: boolean;
}

/** What came of it, or why it could not be fitted. */
export type FoldResult =
  { readonly score: FoldScore; readonly posteriors?: HeldOut["posteriors"] } | { readonly fault: string };

/** Runs a fold with an estimator at hand. */
export function runFold(estimator: ClassifierEstimator, { fold, priors, keep }: FoldJob): FoldResult {
  try {
    const heldOut = predictFold(estimator, fold, priors);
    return { score: scoreFold(heldOut), posteriors: keep ? heldOut.posteriors : undefined };
  } catch (error) {
    if (error instanceof DensitasError) return { fault: error.message };
    throw error;
  }
}

/** Runs a fold of a built-in model, on any thread. */
export const foldTask: Task<FoldJob, FoldResult> = {
  name: "cross-validation-fold",
  run: (job) => runFold(findModel(builtInCatalog(), job.settings, "classifier").classifier(job.settings), job),
};
