import type { Note, Summary, Variable } from "@densitas/schemas";
import type { ClassEstimator } from "../classify/class-model.ts";
import type { Data } from "../data/convert.ts";
import { completeRows } from "../data/missing.ts";
import { columnName, type Sample, selectRows } from "../data/sample.ts";
import { type FitOptions, noRowsError, skippedRowsNotes, trainingSample, weightedRows } from "../data/training.ts";
import { DensitasError } from "../errors.ts";
import type { Family, ParameterValues } from "../families/family.ts";
import type { Density } from "./density.ts";
import { withVariables } from "./named.ts";

/** A fitted model, and what was repaired or chosen on the way. */
export interface Fit<Model = Density> {
  readonly model: Model;
  readonly notes: readonly Note[];
  /** Of the training rows, where the fit yields it at no cost. */
  readonly logLikelihood?: number;
  /** How many parameters were free, where AIC and BIC apply. */
  readonly parameterCount?: number;
}

/** A fit in two steps, through statistics that merge: this is what streams, updates and joins shards. */
export interface Sufficient<Result> {
  summarize(sample: Sample): Summary;
  /** The summary of numbers that were not searched for missing cells, which spares a pass; undefined if it meets one. */
  summarizeUnchecked?(sample: Sample): Summary | undefined;
  estimate(summary: Summary, variables?: readonly Variable[]): Result;
}

/** What a kind of estimator supplies: `sufficient`, `fitSample`, or both. Its samples have rows, all complete and of positive weight. */
export interface EstimatorParts<Result extends Fit = Fit> {
  readonly name: string;
  /** Set where it takes one column; a classifier then fits each feature on its own. */
  readonly univariate?: boolean;
  /** Set where it takes categorical columns. */
  readonly categorical?: boolean;
  /** Set where `fitSample` takes censored samples. */
  readonly censoring?: boolean;
  readonly sufficient?: Sufficient<Result>;
  /** Fits the rows themselves; by default through `sufficient`. */
  fitSample?(sample: Sample): Result;
  /** How to fit all classes at once, where they share something; by default each is fitted alone. */
  readonly classes?: ClassEstimator;
  /** Set where it is a family's maximum-likelihood fit, so that a classifier can mend the classes that have none. */
  readonly parametric?: { readonly family: Family; readonly fix: Partial<ParameterValues> };
}

/** Turns data into a density. */
export interface Estimator<Result extends Fit = Fit> extends EstimatorParts<Result> {
  /** Rows with a missing cell are skipped, with a note. */
  fit(data: Data, options?: FitOptions): Result;
  fitSample(sample: Sample): Result;
}

/** Refuses data of a shape that the estimator does not take. */
export function checkApplies(estimator: EstimatorParts, sample: Sample): void {
  const { name, univariate, categorical, censoring } = estimator;
  if (univariate && sample.columns.length > 1) {
    throw new DensitasError(
      "shape-mismatch",
      `${name} is a model of one column, but the data has ${sample.columns.length}`,
    );
  }
  if (sample.upper && !censoring) throw new DensitasError("unsupported", `${name} cannot be fitted to censored data`);
  const index = sample.variables?.findIndex((variable) => variable.categories) ?? -1;
  if (index >= 0 && !categorical) {
    throw new DensitasError(
      "not-a-number",
      `${name} needs numbers, but ${columnName(sample.variables, index)} holds categories`,
    );
  }
}

/** Whether a sample has rows of uncensored numbers, in no more columns than the estimator takes. */
function isPlain({ univariate }: EstimatorParts, { columns, size, upper, variables }: Sample): boolean {
  return size > 0 && !upper && !(univariate && columns.length > 1) && !variables?.some(({ categories }) => categories);
}

/** The rows whose weight is above 0. */
function positiveRows(sample: Sample): Sample {
  const rows = weightedRows(sample);
  return rows ? selectRows(sample, rows) : sample;
}

/** The rows that a density is fitted to, and how many others were skipped for a missing cell. */
export function usableRows(given: Sample): { sample: Sample; skipped: number } {
  const weighted = positiveRows(given);
  const sample = completeRows(weighted);
  return { sample, skipped: weighted.size - sample.size };
}

/** Completes an estimator: adds the conversion and checking of data. */
export function defineEstimator<Result extends Fit>(parts: EstimatorParts<Result>): Estimator<Result> {
  const { sufficient } = parts;
  const fitSample =
    parts.fitSample ??
    (sufficient && ((sample: Sample) => sufficient.estimate(sufficient.summarize(sample), sample.variables)));
  if (!fitSample) throw new TypeError(`the estimator ${parts.name} needs fitSample or sufficient`);
  return {
    ...parts,
    fitSample,
    fit(data, options) {
      const given = positiveRows(trainingSample(data, options));
      const named = (fit: Result): Result =>
        given.variables ? { ...fit, model: withVariables(fit.model, given.variables) } : fit;
      const summary = isPlain(parts, given) && sufficient?.summarizeUnchecked?.(given);
      if (sufficient && summary) return named(sufficient.estimate(summary, given.variables));
      const sample = completeRows(given);
      const skipped = given.size - sample.size;
      if (sample.size === 0) throw noRowsError(skipped);
      checkApplies(parts, sample);
      const result = named(fitSample(sample));
      return skipped > 0 ? { ...result, notes: [...skippedRowsNotes(skipped), ...result.notes] } : result;
    },
  };
}
