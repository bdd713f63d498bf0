// One member of a family for each class. A class that has no sound fit of its own borrows from the others, with a note.
import type { Summary, Variable } from "@densitas/schemas";
import {
  type ClassEstimator,
  type ClassSufficient,
  eachClass,
  fromSummaries,
  withCompleteRows,
} from "../classify/class-model.ts";
import { joinSamples } from "../data/join.ts";
import { completeRows } from "../data/missing.ts";
import { columnName, type Sample } from "../data/sample.ts";
import { defineEstimator, type Fit } from "../density/estimator.ts";
import { DensitasError, inContext } from "../errors.ts";
import type { Family, ParameterValues } from "../families/family.ts";
import { RANGES } from "../families/parameters.ts";
import { sum } from "../numeric/arrays.ts";
import { once } from "../once.ts";
import { covarianceOf, varies } from "../summaries/moments.ts";
import { asMoments, mergeSummaries, namedParts } from "../summaries/summary.ts";
import { checkedSummary, checkMaximum, likelihoodOf } from "./likelihood.ts";
import { constantColumnError, innerEnds, LimitError } from "./refusals.ts";
import { NEAR_LIMIT } from "./search.ts";

/** Fits some rows with these parameters known. */
type Fitter<Params> = (fix: Partial<Params>) => Params;

/** The fit, or where the family is best in its limit, the member that is as good as that limit. */
function upToLimit<Params extends ParameterValues>(fit: Fitter<Params>, fix: Partial<Params>): Params {
  try {
    return fit(fix);
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return fit({ ...fix, [error.limit.parameter]: NEAR_LIMIT });
  }
}

/** The fit, unless there is none or it lies at the edge of a range, where it rules out all values but one. */
function soundFit<Params extends ParameterValues>(
  family: Family<Params>,
  fit: Fitter<Params>,
  fix: Partial<Params>,
): Params | undefined {
  try {
    const params = upToLimit(fit, fix);
    const inside = Object.entries(family.definition.parameters).every(
      ([name, { range }]) => name in fix || (params[name] > RANGES[range].low && params[name] < RANGES[range].high),
    );
    return inside ? params : undefined;
  } catch (error) {
    if (error instanceof DensitasError && ["constant-data", "no-estimate", "no-convergence"].includes(error.code))
      return undefined;
    throw error;
  }
}

function isConstant(summary: Summary): boolean {
  if (summary.kind === "parts") return summary.parts.every((part) => isConstant(part.summary));
  if (summary.kind === "counts") return summary.values.length < 2;
  return summary.kind === "logs" ? summary.min === summary.max : !varies(asMoments(summary));
}

/** The summary of the same rows, with weights that add up to 1. */
function asOneRow(summary: Summary): Summary {
  if (summary.kind === "parts") return namedParts(summary.parts.map((part) => [part.name, asOneRow(part.summary)]));
  if (summary.kind === "logs")
    return { ...summary, weight: 1, scatter: summary.scatter && summary.scatter / summary.weight };
  if (summary.kind === "counts") {
    const total = sum(summary.weights);
    return { ...summary, weights: summary.weights.map((weight) => weight / total) };
  }
  const moments = asMoments(summary);
  return { ...moments, weight: 1, scatter: covarianceOf(moments) };
}

/** How a family fits the classes of one column. */
export function familyClasses<Params extends ParameterValues>({
  family,
  fix,
}: {
  readonly family: Family<Params>;
  readonly fix: Partial<Params>;
}): ClassEstimator {
  const { definition } = family;
  const { name, sufficient, parameters } = definition;
  const common = { name, univariate: true };
  const ownOrBorrowed = (own: Fitter<Params>, borrowing: () => Params, variables?: readonly Variable[]): Fit => {
    const params = soundFit(family, own, fix);
    if (params) return { model: family(params), notes: [] };
    const cause = `${columnName(variables, 0)} varies too little for a ${name} fit`;
    return {
      model: family(inContext(`${cause}, even with the rows of the other classes`, borrowing)),
      notes: [{ code: "borrowed-fit", message: `${cause}, so it borrows from the other rows.` }],
    };
  };
  if (sufficient) {
    const summarize = (sample: Sample): Summary => checkedSummary(definition, sufficient.summarize, sample, fix);
    return fromSummaries({
      summarize: withCompleteRows(summarize),
      // A class borrows the weight of one row, spread over the rows of all classes.
      estimate(classes, variables) {
        const pooled = classes.map(({ summary }) => summary).reduce(mergeSummaries);
        if (isConstant(pooled)) throw constantColumnError(variables);
        const fitter =
          (summary: Summary): Fitter<Params> =>
          (known) =>
            checkMaximum(definition, sufficient.maximize(summary, known, variables)).params;
        const estimate = (summary: Summary): Fit =>
          ownOrBorrowed(
            fitter(summary),
            () => upToLimit(fitter(mergeSummaries(summary, asOneRow(pooled))), fix),
            variables,
          );
        const each = eachClass(defineEstimator({ ...common, sufficient: { summarize, estimate } }));
        return (each.sufficient as ClassSufficient).estimate(classes, variables);
      },
    });
  }
  return {
    // A class keeps its own position, and borrows the other parameters from the fit of all classes.
    fitClasses(classes) {
      const samples = classes.map(({ sample }) => completeRows(sample));
      const ends = samples.map((sample) => innerEnds(sample, true));
      if (ends.every((a) => ends.every((b) => a.floor <= b.ceiling))) throw constantColumnError(samples[0].variables);
      const fitter =
        (sample: Sample): Fitter<Params> =>
        (known) =>
          likelihoodOf(family, sample, known).maximize(known).params;
      const position = Object.keys(parameters).find((key) => parameters[key].role !== "shape") ?? "";
      const pooled = once(() => upToLimit(fitter(joinSamples(samples)), fix));
      const borrowing = (sample: Sample): Params => fitter(sample)({ ...pooled(), [position]: undefined, ...fix });
      const fitSample = (sample: Sample): Fit =>
        ownOrBorrowed(fitter(sample), () => borrowing(sample), sample.variables);
      return eachClass(defineEstimator({ ...common, fitSample })).fitClasses(classes);
    },
  };
}
