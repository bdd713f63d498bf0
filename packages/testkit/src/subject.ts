// Densities and classifiers behind one face, so that each law is written once.
import {
  type Classifier,
  type ClassifierEstimator,
  type Data,
  type Decider,
  type Density,
  type Estimator,
  type Label,
  mergeSummaries,
} from "@densitas/core";
import { mergeClassSummaries, toSample } from "@densitas/core/internal";
import type { Loader } from "@densitas/engine";

/** What the laws are tried on, and how far they bind. */
export interface LawOptions {
  /** Some hundred numeric rows that suit the estimator, with no missing cell. */
  readonly data: Data;
  /**
   * The changes of units that it must follow: `affine` (the default) is a factor and an offset for each column,
   * `scale` a factor alone, and `none` is for counts, shares, and settings that are given in the data's units.
   */
  readonly units?: "affine" | "scale" | "none";
  /** How far log densities or posteriors may differ where a law has them equal but for rounding; 1e-6 by default. */
  readonly tolerance?: number;
  /** The loaders of a catalog that knows its saved kinds; by default the built-in ones. */
  readonly loaders?: readonly Loader[];
}

/** Training rows. Only a classifier reads the labels. */
export interface Rows {
  readonly columns: Float64Array[];
  readonly labels: readonly Label[];
  readonly weights?: Float64Array;
}

export type Model = Density | Classifier | Decider;

/** An estimator under test. */
export interface Subject extends Omit<LawOptions, "data"> {
  readonly rows: Rows;
  readonly tolerance: number;
  fit(rows: Rows): Model;
  /** Fits through the merged statistics of the shards, where it has such. */
  readonly fitShards?: (shards: readonly Rows[]) => Model;
}

/** An estimator beside its model of all the rows, which most laws compare with. */
export type Fitted = Subject & { readonly model: Model };

/** The log densities of a density at these points, or the posteriors of a classifier, class after class. */
export function answers(model: Model, columns: Float64Array[]): number[] {
  const results = "classes" in model ? model.posteriors({ columns }) : [model.logDensities({ columns })];
  return results.flatMap((values) => [...values]);
}

/** The rows at these places. */
export function rowsAt({ columns, labels }: Rows, places: readonly number[]): Rows {
  return {
    columns: columns.map((column) => Float64Array.from(places, (row) => column[row])),
    labels: places.map((row) => labels[row]),
  };
}

function throughJson<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}

function common(options: LawOptions, labels?: readonly Label[]): Omit<Subject, "fit"> {
  const { columns, size } = toSample(options.data);
  const rows = { columns: [...columns], labels: labels ?? new Array(size).fill(0) };
  return { ...options, tolerance: options.tolerance ?? 1e-6, rows };
}

export function densitySubject(estimator: Estimator, options: LawOptions): Subject {
  const { sufficient } = estimator;
  return {
    ...common(options),
    fit: ({ columns, weights }) => estimator.fit({ columns }, { weights }).model,
    fitShards:
      sufficient &&
      ((shards) => {
        const summaries = shards.map(({ columns }) => throughJson(sufficient.summarize(toSample({ columns }))));
        return sufficient.estimate(summaries.reduce(mergeSummaries)).model;
      }),
  };
}

export function classifierSubject(
  estimator: ClassifierEstimator,
  given: readonly Label[],
  options: LawOptions,
): Subject {
  const { sufficient } = estimator;
  return {
    ...common(options, given),
    fit: ({ columns, labels, weights }) => estimator.fit({ columns }, labels, { weights }).model,
    fitShards:
      sufficient &&
      ((shards) => {
        const summaries = shards.map(({ columns, labels }) => throughJson(sufficient.summarize({ columns }, labels)));
        return sufficient.estimate(summaries.reduce(mergeClassSummaries)).model;
      }),
  };
}
