import type {
  ClassSummary,
  Label,
  Moments,
  Note,
  Saved,
  SavedClassDensities,
  Summary,
  Variable,
} from "@densitas/schemas";
import { joinSamples } from "../data/join.ts";
import { completeRows } from "../data/missing.ts";
import { columnName, type Sample, totalWeight } from "../data/sample.ts";
import { noRowsError } from "../data/training.ts";
import type { Density } from "../density/density.ts";
import { checkApplies, type Estimator, type Fit } from "../density/estimator.ts";
import { noMarginalError, type Scorer, sideBySide } from "../density/scorer.ts";
import { DensitasError, inContext } from "../errors.ts";
import { EMPTY_SUMMARY, isEmpty, mergeSummaries } from "../summaries/summary.ts";
import { listed, quoted } from "../wording.ts";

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
  /** The same for rows with missing cells, where that is quicker than a marginal for each pattern of them. */
  readonly incompleteScorer?: Scorer;
  /** The models of groups of columns, where it is their product. */
  readonly groups?: readonly { readonly columns: readonly number[]; readonly model: ClassModel }[];
  /** The model of these columns, in ascending order, with the others integrated out. */
  marginal(kept: readonly number[]): ClassModel;
  toJSON(): Saved;
}

/** Where the classes lie: their moments, over groups of the numeric columns. */
export type Profile = readonly { readonly columns: readonly number[]; readonly moments: readonly Moments[] }[];

/** A fit of all classes. */
export interface ClassFit extends Fit<ClassModel> {
  readonly profile?: Profile;
}

/** The rows of one class: all of positive weight, but with any missing cells. */
export interface ClassSample {
  readonly label: Label;
  readonly sample: Sample;
}

/** Moments of all the columns together, or a part for each column that is named by its index. */
export type MomentsLayout = "joint" | "by-column";

/** A fit of all classes through statistics that merge. */
export interface ClassSufficient {
  /** Takes rows of one class, and keeps no hold on them. */
  summarize(sample: Sample): Summary;
  /** Set where the summary of complete rows of numbers is just their moments, which can be taken for all classes at once. */
  readonly moments?: MomentsLayout;
  estimate(classes: readonly ClassSummary[], variables?: readonly Variable[]): ClassFit;
}

/** Fits all classes at once, as a pooled covariance, shared bins or a vote of neighbours must. */
export interface ClassEstimator {
  fitClasses(classes: readonly ClassSample[]): ClassFit;
  readonly sufficient?: ClassSufficient;
  /** Set where it takes categorical columns too; otherwise it is given the numeric ones alone. */
  readonly categorical?: boolean;
  /** Set where its fits have a profile, and it leaves out constant and empty columns by itself. */
  readonly profiled?: boolean;
}

/** The class model of one density for each class. */
export function classDensities(densities: readonly Density[]): ClassModel {
  const { dimension } = densities[0];
  if (densities.some((density) => density.dimension !== dimension)) {
    throw new DensitasError("shape-mismatch", "the densities of the classes must be over the same variables");
  }
  const incomplete = densities.map((density) => density.incompleteScorer);
  return {
    kind: "class-densities",
    dimension,
    classCount: densities.length,
    densities,
    scorer: sideBySide(densities.map((density) => density.scorer)),
    incompleteScorer: incomplete.every((scorer) => scorer !== undefined) ? sideBySide(incomplete) : undefined,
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
  // Classes that have the same note share it.
  const said = new Map<string, { code: string; labels: string[] }>();
  const densities = classes.map((member) => {
    const result = inContext(`class ${quoted(member.label)}`, () => fit(member));
    for (const { code, message } of result.notes)
      said.set(message, { code, labels: [...(said.get(message)?.labels ?? []), quoted(member.label)] });
    return result.model;
  });
  const notes = [...said].map(
    ([message, { code, labels }]): Note => ({
      code,
      message: `${labels.length > 1 ? "Classes" : "Class"} ${listed(labels)}: ${message}`,
    }),
  );
  return { model: classDensities(densities), notes };
}

/** The fit of a class that has no value in a column: that of all classes together, which favours none. */
function borrowed(fit: Fit, variables?: readonly Variable[]): Fit {
  const message = `${columnName(variables, 0)} has no value, so it borrows from the other rows.`;
  return { model: fit.model, notes: [{ code: "empty-in-class", message }] };
}

function fitRows(estimator: Estimator, classes: readonly ClassSample[]): Fit<ClassModel> {
  if (!estimator.univariate) return fitEach(classes, ({ sample }) => estimator.fit(sample));
  const present = classes.map(({ label, sample }) => ({ label, sample: completeRows(sample) }));
  return fitEach(present, ({ sample }) =>
    sample.size > 0
      ? estimator.fit(sample)
      : borrowed(estimator.fit(joinSamples(present.map((member) => member.sample))), sample.variables),
  );
}

/** Fits the density of each class on its own. */
export function eachClass(estimator: Estimator): ClassEstimator {
  const { sufficient } = estimator;
  if (!sufficient) return { fitClasses: (classes) => fitRows(estimator, classes) };
  return fromSummaries({
    summarize: withCompleteRows((sample) => {
      checkApplies(estimator, sample);
      return sufficient.summarize(sample);
    }),
    estimate: (classes, variables) =>
      fitEach(classes, ({ summary, weight }) => {
        if (!isEmpty(summary)) return sufficient.estimate(summary, variables);
        if (!estimator.univariate) throw noRowsError(weight);
        const all = classes.map((member) => member.summary).reduce(mergeSummaries);
        return borrowed(sufficient.estimate(all, variables), variables);
      }),
  });
}

/** The notes of one class's fit, each led by its label. */
export function notesOfClass(label: Label, notes: readonly Note[]): Note[] {
  return notes.map(({ code, message }) => ({ code, message: `Class ${quoted(label)}: ${message}` }));
}
