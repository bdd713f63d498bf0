import type { Label, Summary, Variable } from "@densitas/schemas";
import { beta } from "../../families/beta.ts";
import { categorical } from "../../families/categorical.ts";
import { categoryValues, categoryWeights } from "../../likelihood/categorical-estimator.ts";
import { constantColumnError } from "../../likelihood/refusals.ts";
import { sum } from "../../numeric/arrays.ts";
import { tally } from "../../summaries/counts.ts";
import { asCounts } from "../../summaries/summary.ts";
import { counted, listed, quoted } from "../../wording.ts";
import type { Pair } from "../conjugate.ts";
import { logRising } from "../multivariate-t.ts";
import { priorError } from "../prior-keys.ts";

type Own = { values: readonly Label[]; concentration: readonly number[] };
type Params = { probabilities: Readonly<Record<string, number>> };

/** One concentration for all the values, a list of them in the values' sorted order, or one by the name of each. */
function spread(given: number | object, classes: readonly Summary[], variables?: readonly Variable[]): Own {
  const values = categoryValues(classes, variables);
  if (values.length < 2 && classes.length > 1) throw constantColumnError(variables);
  if (typeof given === "number") return { values, concentration: values.map(() => given) };
  const names = values.toSorted((a, b) => (a < b ? -1 : 1)).map(String);
  const byName = new Map<string, number>(
    Array.isArray(given) ? given.map((alpha, at) => [names[at], alpha]) : Object.entries(given),
  );
  if (byName.size !== names.length || !names.every((name) => byName.has(name))) {
    const found = `${counted(names.length, "value")}: ${listed(names.map(quoted))}`;
    throw priorError(`the prior's concentration must be one number, or one for each of the data's ${found}`);
  }
  return { values, concentration: values.map((value) => byName.get(String(value)) as number) };
}

function weightsOf({ values }: Own, summary: Summary): number[] {
  const known = new Set(values);
  const stranger = asCounts(summary).values.find((value) => !known.has(value));
  if (stranger !== undefined) throw priorError(`the prior gives the value ${quoted(stranger)} no probability`);
  return categoryWeights(summary, values);
}

function shares(weights: readonly number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

function named({ values }: Own, weights: readonly number[]): Params {
  return categorical({ values, probabilities: shares(weights) }).params;
}

/** The probabilities of a few values ~ Dirichlet(concentration), as after that many rows of each. */
export function dirichlet(): Pair<Own, Params> {
  return {
    kind: "dirichlet",
    likelihood: { name: "categorical", univariate: true, categorical: true },
    keys: [{ name: "concentration", range: "positives", description: "rows seen before of every value, or of each" }],
    summarize: tally,
    weakPrior: (classes, variables) => spread(0.5, classes, variables),
    prepare: ({ concentration }, classes, variables) => spread(concentration, classes, variables),
    brief: ({ concentration }) => ({ concentration: concentration[0] }),
    stated: ({ values, concentration }) => ({
      concentration: Object.fromEntries(values.map((value, at) => [value, concentration[at]])),
    }),
    update: (own, summary) => ({
      values: own.values,
      concentration: weightsOf(own, summary).map((weight, at) => own.concentration[at] + weight),
    }),
    logEvidence(own, summary) {
      const weights = weightsOf(own, summary);
      const terms = weights.map((weight, at) => logRising(own.concentration[at], weight));
      return sum(terms) - logRising(sum(own.concentration), sum(weights));
    },
    predictive: ({ values, concentration }) => categorical({ values, probabilities: shares(concentration) }),
    marginals({ values, concentration }) {
      const total = sum(concentration);
      return Object.fromEntries(
        concentration.flatMap((alpha, at) =>
          alpha < total ? [[`probabilities[${values[at]}]`, beta({ alpha, beta: total - alpha })]] : [],
        ),
      );
    },
    mean: (own) => named(own, own.concentration),
    mode(own) {
      const excess = own.concentration.map((alpha) => Math.max(0, alpha - 1));
      // With no concentration above 1 the density peaks in the corners; the fullest is taken.
      const fullest = own.concentration.reduce((best, alpha, at, all) => (alpha > all[best] ? at : best), 0);
      return named(own, sum(excess) > 0 ? excess : excess.with(fullest, 1));
    },
    worth: ({ concentration }) => sum(concentration),
  };
}
