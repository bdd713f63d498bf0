import type { ClassSummary, Label, Note, Saved, SavedClassDensities, Summary, Variable } from "@densitas/schemas";
import { completeRows } from "../data/missing.ts";
import { type Sample, totalWeight } from "../data/sample.ts";
import { noRowsError } from "../data/training.ts";
import type { Density } from "../density/density.ts";
import { checkApplies, type Estimator, type Fit } from "../density/estimator.ts";
import { noMarginalError, type Scorer, sideBySide } from "../density/scorer.ts";
import { DensitasError, inContext } from "../errors.ts";
import { EMPTY_SUMMARY, isEmpty } from "../summaries/summary.ts";
import { quoted } from "../wording.ts";

/** p(x | class) for every class at once. */
export interface ClassModel {
  /** The name under which it is saved. */
  readonly kind: string;
  readonly dimension: number;
  readonly classCount: number;
  /** The density of each class, where they stand apart. */
  readonly densities?: readonly Density[];
  /** Writes a column of log p(x | class) for each class, up to a term that is common to the row. */
  readonly scorer: Scorer;
  /** The model of these columns, in ascending order, with the others integrated out. */
  marginal(kept: readonly number[]): ClassModel;
  toJSON(): Saved;
}

/** The rows of one class: all of positive weight, but with any missing cells. */
export interface ClassSample {
  readonly label: Label;
  readonly sample: Sample;
}

/** A fit of all classes through statistics that merge. */
export interface ClassSufficient {
  /** Takes rows of one class, and keeps no hold on them. */
  summarize(sample: Sample): Summary;
  estimate(classes: readonly ClassSummary[], variables?: readonly Variable[]): Fit<ClassModel>;
}

/** Fits all classes at once, as a pooled covariance, shared bins or a vote of neighbours must. */
export interface ClassEstimator {
  fitClasses(classes: readonly ClassSample[]): Fit<ClassModel>;
  readonly sufficient?: ClassSufficient;
}

/** The class model of one density for each class. */
export function classDensities(densities: readonly Density[]): ClassModel {
  const { dimension } = densities[0];
  if (densities.some((density) => density.dimension !== dimension)) {
    throw new DensitasError("shape-mismatch", "the densities of the classes must be over the same variables");
  }
  return {
    kind: "class-densities",
    dimension,
    classCount: densities.length,
    densities,
    scorer: sideBySide(densities.map((density) => density.scorer)),
    marginal: (kept) =>
      classDensities(
        densities.map((density) => {
          if (!density.marginal) throw noMarginalError(density.kind);
          return density.marginal(kept);
        }),
      ),
    toJSON: (): SavedClassDensities => ({
      kind: "class-densities",
      densities: densities.map((density) => density.toJSON()),
    }),
  };
}

/** The class estimator that works through these statistics. */
export function fromSummaries(sufficient: ClassSufficient): ClassEstimator {
  return {
    sufficient,
    fitClasses: (classes) =>
      sufficient.estimate(
        classes.map(({ label, sample }) => ({
          label,
          weight: totalWeight(sample),
          summary: sufficient.summarize(sample),
        })),
        classes[0].sample.variables,
      ),
  };
}

/** Summarises the rows that have every cell. */
export function withCompleteRows(summarize: (sample: Sample) => Summary): (sample: Sample) => Summary {
  return (given) => {
    const sample = completeRows(given);
    return sample.size > 0 ? summarize(sample) : EMPTY_SUMMARY;
  };
}

function fitEach<Class extends { label: Label }>(
  classes: readonly Class[],
  fit: (member: Class) => Fit,
): Fit<ClassModel> {
  const notes: Note[] = [];
  const densities = classes.map((member) => {
    const result = inContext(`class ${quoted(member.label)}`, () => fit(member));
    notes.push(
      ...result.notes.map(({ code, message }) => ({ code, message: `Class ${quoted(member.label)}: ${message}` })),
    );
    return result.model;
  });
  return { model: classDensities(densities), notes };
}

/** Fits the density of each class on its own. */
export function eachClass(estimator: Estimator): ClassEstimator {
  const { sufficient } = estimator;
  if (!sufficient) return { fitClasses: (classes) => fitEach(classes, ({ sample }) => estimator.fit(sample)) };
  return fromSummaries({
    summarize: withCompleteRows((sample) => {
      checkApplies(estimator, sample);
      return sufficient.summarize(sample);
    }),
    estimate: (classes, variables) =>
      fitEach(classes, ({ summary, weight }) => {
        if (isEmpty(summary)) throw noRowsError(weight);
        return sufficient.estimate(summary, variables);
      }),
  });
}
