import { type ClassifierEstimator, DensitasError } from "@densitas/core";
import { type HeldOut, type LabelledFold, predictFold } from "@densitas/core/internal";
import type { Settings, Task } from "@densitas/schemas";
import { builtInCatalog } from "../catalog/built-in.ts";
import { findModel } from "../catalog/catalog.ts";

/** One model on one fold. */
export interface FoldJob {
  readonly settings: Settings;
  readonly fold: LabelledFold;
  readonly priors: readonly number[];
}

/** The held-out posteriors, or why the model could not be fitted. */
export type FoldResult = Pick<HeldOut, "posteriors"> | { readonly fault: string };

/** Runs a fold with an estimator at hand. */
export function runFold(estimator: ClassifierEstimator, { fold, priors }: FoldJob): FoldResult {
  try {
    return { posteriors: predictFold(estimator, fold, priors).posteriors };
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
