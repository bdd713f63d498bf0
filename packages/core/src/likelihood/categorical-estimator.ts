import type { Label, Summary, Variable } from "@densitas/schemas";
import { classDensities, fromSummaries, withCompleteRows } from "../classify/class-model.ts";
import { defineEstimator, type Estimator, type Fit } from "../density/estimator.ts";
import type { Categorical, CategoricalParams } from "../families/categorical.ts";
import { sum } from "../numeric/arrays.ts";
import { tally } from "../summaries/counts.ts";
import { asCounts, isEmpty } from "../summaries/summary.ts";
import { constantColumnError } from "./refusals.ts";

/** The values in the order of their codes: the column's categories, or else those seen, ascending. */
export function categoryValues(summaries: readonly Summary[], variables?: readonly Variable[]): readonly Label[] {
  const seen = (): Label[] => summaries.flatMap((summary) => (isEmpty(summary) ? [] : asCounts(summary).values));
  return variables?.[0]?.categories ?? [...new Set(seen())].sort((a, b) => (a < b ? -1 : 1));
}

/** The weight of each of these values in a summary. */
export function categoryWeights(summary: Summary, wanted: readonly Label[]): number[] {
  if (isEmpty(summary)) return wanted.map(() => 0);
  const { values, weights } = asCounts(summary);
  const byValue = new Map(values.map((value, index) => [value, weights[index]]));
  return wanted.map((value) => byValue.get(value) ?? 0);
}

/** Shares of the weight, after adding so many rows of each value. Classes share their values, and add at least one. */
export function categoricalEstimator(
  member: (params: CategoricalParams) => Categorical,
  added: number,
): Estimator<Fit<Categorical>> {
  const estimate = (summary: Summary, values: readonly Label[], extra: number): Fit<Categorical> => {
    const weights = categoryWeights(summary, values);
    const total = sum(weights) + extra * values.length;
    const probabilities = weights.map((weight) => (weight + extra) / total);
    return {
      model: member({ values, probabilities }),
      notes: [],
      logLikelihood: sum(weights.map((weight, index) => weight && weight * Math.log(probabilities[index]))),
      parameterCount: values.length - 1,
    };
  };
  return defineEstimator({
    name: "categorical",
    univariate: true,
    categorical: true,
    sufficient: {
      summarize: tally,
      estimate: (summary, variables) => estimate(summary, categoryValues([summary], variables), added),
    },
    classes: fromSummaries({
      summarize: withCompleteRows(tally),
      estimate(classes, variables) {
        const values = categoryValues(
          classes.map(({ summary }) => summary),
          variables,
        );
        if (values.length < 2) throw constantColumnError(variables);
        return {
          model: classDensities(classes.map(({ summary }) => estimate(summary, values, added || 1).model)),
          notes: [],
        };
      },
    }),
  });
}
