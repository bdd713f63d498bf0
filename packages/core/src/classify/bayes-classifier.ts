import type { ClassSummary, Label, Variable } from "@densitas/schemas";
import type { Data } from "../data/convert.ts";
import { type Sample, selectRows, totalWeight } from "../data/sample.ts";
import { type FitOptions, noRowsError, trainingSample, weightedRows } from "../data/training.ts";
import type { Estimator, Fit } from "../density/estimator.ts";
import { DensitasError } from "../errors.ts";
import { familyClasses } from "../likelihood/family-classes.ts";
import { checkNames } from "../options.ts";
import { quoted } from "../wording.ts";
import { type ClassEstimator, type ClassFit, eachClass } from "./class-model.ts";
import { rowsByClass } from "./class-sorter.ts";
import { summarizeClasses } from "./class-summaries.ts";
import { type Classifier, classifier } from "./classifier.ts";
import { withFilledCells } from "./filled.ts";
import { independentColumns } from "./independent.ts";
import { type CodedLabels, compareLabels, encodeLabels, type Labels } from "./labels.ts";
import { markIdle, withProfile } from "./profile.ts";
import { withCategories } from "./raw-columns.ts";
import { regionsOf } from "./regions.ts";

/** Turns labelled data into a classifier. */
export interface ClassifierEstimator {
  fit<Class extends Label>(
    data: Data,
    labels: Labels<Class>,
    options?: Pick<FitOptions, "weights">,
  ): Fit<Classifier<Class>>;
  /** The same fit in two steps, where the model has statistics that merge. */
  readonly sufficient?: {
    summarize(data: Data, labels: Labels<Label>, options?: Pick<FitOptions, "weights">): ClassSummary[];
    estimate(classes: readonly ClassSummary[], variables?: readonly Variable[]): Fit<Classifier>;
  };
}

/** Converts and checks labelled data, and drops its rows of weight 0. */
export function labelledSample<Class extends Label>(
  data: Data,
  given: Labels<Class>,
  options?: FitOptions,
): { sample: Sample; labels: CodedLabels<Class> } {
  const sample = trainingSample(data, { weights: options?.weights });
  const labels = encodeLabels(given, sample);
  const rows = weightedRows(sample);
  if (!rows) return { sample, labels };
  return {
    sample: selectRows(sample, rows),
    labels: { ...labels, codes: Uint16Array.from(rows, (row) => labels.codes[row]) },
  };
}

/** Puts the classes in order, fits their densities, and takes their frequencies as priors. */
function assemble<Member extends { label: Label; weight: number }>(
  members: readonly Member[],
  variables: readonly Variable[] | undefined,
  fit: (members: readonly Member[]) => ClassFit,
): Fit<Classifier> {
  if (members.length === 0) throw noRowsError();
  if (members.length === 1) {
    throw new DensitasError(
      "one-class",
      `every row is of class ${quoted(members[0].label)}; a classifier needs two classes or more`,
    );
  }
  const sorted = members.toSorted((a, b) => compareLabels(a.label, b.label));
  const { model, notes, profile = [] } = fit(sorted);
  const [classes, priors] = [sorted.map(({ label }) => label), sorted.map(({ weight }) => weight)];
  return {
    model: classifier({
      classes,
      priors,
      model,
      variables: variables && markIdle(variables, profile, notes),
      regions: () => regionsOf(profile),
    }),
    notes,
  };
}

/** How an estimator fits the classes. One of a single variable is fitted to each feature on its own. */
function classEstimatorOf(estimator: Estimator | ClassEstimator): ClassEstimator {
  if (typeof estimator !== "object") {
    throw new DensitasError("invalid-option", "bayesClassifier takes an estimator, as in bayesClassifier(mle(normal))");
  }
  if ("fitClasses" in estimator) return estimator;
  const { classes, parametric, univariate } = estimator;
  if (!univariate) return classes ?? withFilledCells(eachClass(estimator));
  return independentColumns(classes ?? (parametric ? familyClasses(parametric) : eachClass(estimator)));
}

function hasSpread(column: Float64Array): boolean {
  const first = column.find((value) => !Number.isNaN(value));
  return column.some((value) => value !== first && !Number.isNaN(value));
}

/** The two-step classifier: estimate p(x | class) with this estimator, then decide by Bayes' rule. */
export function bayesClassifier(estimator: Estimator | ClassEstimator): ClassifierEstimator {
  const own = classEstimatorOf(estimator);
  const { sufficient, fitClasses } = own.categorical ? withProfile(own) : withCategories(withProfile(own));
  const fitLabelled = (sample: Sample, labels: CodedLabels): Fit<Classifier> => {
    // A column cannot be taken out of statistics that only their estimator understands.
    if (sufficient && (own.profiled || sample.columns.every(hasSpread))) {
      const summaries = summarizeClasses(sample, labels, sufficient);
      return assemble(summaries, sample.variables, (sorted) => sufficient.estimate(sorted, sample.variables));
    }
    const members = rowsByClass(labels).flatMap((rows, index) => {
      const part = selectRows(sample, rows);
      return rows.length > 0 ? [{ label: labels.classes[index], weight: totalWeight(part), sample: part }] : [];
    });
    return assemble(members, sample.variables, fitClasses);
  };
  return {
    fit<Class extends Label>(data: Data, given: Labels<Class>, options: FitOptions = {}) {
      checkNames("the fit of a classifier", options, ["weights"]);
      const { sample, labels } = labelledSample(data, given, options);
      return fitLabelled(sample, labels) as Fit<Classifier<Class>>;
    },
    sufficient: sufficient && {
      summarize(data, given, options) {
        const { sample, labels } = labelledSample(data, given, options);
        return summarizeClasses(sample, labels, sufficient);
      },
      estimate: (classes, variables) =>
        assemble(classes, variables, (sorted) => sufficient.estimate(sorted, variables)),
    },
  };
}
