import type { Label, Variable } from "@densitas/schemas";
import {
  type ClassEstimator,
  type ClassModel,
  classDensities,
  fromSummaries,
  withCompleteRows,
} from "../../classify/class-model.ts";
import { joinSamples } from "../../data/join.ts";
import { completeRows } from "../../data/missing.ts";
import { columnName } from "../../data/sample.ts";
import { checkApplies, type Fit } from "../../density/estimator.ts";
import { inContext } from "../../errors.ts";
import type { ParameterValues } from "../../families/family.ts";
import { constantColumnError, unlessRefused } from "../../likelihood/refusals.ts";
import { once } from "../../once.ts";
import { isEmpty, mergeSummaries } from "../../summaries/summary.ts";
import { quoted } from "../../wording.ts";
import { seenSummaries } from "../conjugate.ts";
import { independentPrior } from "./independent-prior.ts";
import { type NumericBelief, numericBelief } from "./numeric-belief.ts";
import { accuracyNotes, chooseIndependent } from "./numeric-fit.ts";
import { isTied, type Model, type Observed, observedRows, observedSummary, TIED_ROWS } from "./observed.ts";

interface ObservedClass {
  readonly label: Label;
  /** Undefined for a class with no value in this column. */
  readonly rows?: Observed;
}

/** The same rows, counted as so few that the prior holds their spread away from 0. */
function asFewRows(rows: Observed): Observed {
  const at = (params: ParameterValues): number => (rows.at(params) * TIED_ROWS) / rows.weight;
  return { ...rows, weight: TIED_ROWS, likeness: undefined, at };
}

/** Under heavy tails, equal values can draw the posterior into a spike that no lattice resolves. */
function hasSpike({ landmarks = [] }: Observed, posterior: NumericBelief): boolean {
  return new Set(landmarks).size < landmarks.length && posterior.lattice().disagreement > 0.5;
}

function fitAll(
  model: Model,
  given: ParameterValues,
  classes: readonly ObservedClass[],
  pooled: () => Observed,
  variables?: readonly Variable[],
): Fit<ClassModel> {
  const column = columnName(variables, 0);
  const seen = classes.flatMap(({ rows }) => rows ?? []);
  if (seen.every(({ floor, ceiling }) => floor === ceiling && floor === seen[0].floor)) {
    throw constantColumnError(variables);
  }
  const fits = once((): ParameterValues[] => {
    const own = seen.map(({ centre }) => unlessRefused(centre)).filter((params) => params !== undefined);
    const lacking = classes.find(({ rows }) => rows && !unlessRefused(rows.centre));
    if (!lacking) return own;
    const cause = `${column} varies too little for a weak prior, even with the rows of the other classes`;
    return [...own, inContext(`class ${quoted(lacking.label)}: ${cause}`, pooled().centre)];
  });
  const { values, notes } = chooseIndependent(model, given, fits, seen, variables);
  const prior = independentPrior(model, values);
  const densities = classes.map(({ label, rows = pooled() }) =>
    inContext(`class ${quoted(label)}`, () => {
      const whole = numericBelief(model, prior, [rows]);
      const tied = isTied(model, rows) || hasSpike(rows, whole);
      const posterior = tied ? numericBelief(model, prior, [asFewRows(rows)]) : whole;
      const tie = { code: "tied-class", message: `Too many values are equal, so they count as ${TIED_ROWS} rows.` };
      for (const { code, message } of [...(tied ? [tie] : []), ...accuracyNotes(posterior)])
        notes.push({ code, message: `Class ${quoted(label)}, ${column}: ${message}` });
      return posterior.predictive();
    }),
  );
  return { model: classDensities(densities), notes };
}

/** Classes of one column that start from one independent prior. A class with no value there takes the rows of all. */
export function numericClasses(model: Model, given: ParameterValues): ClassEstimator {
  const likelihood = model.family.maximumLikelihood({ fix: model.fix });
  const { sufficient } = likelihood;
  if (sufficient) {
    return fromSummaries({
      summarize: withCompleteRows((sample) => {
        checkApplies(likelihood, sample);
        return sufficient.summarize(sample);
      }),
      estimate(classes, variables) {
        const pooled = observedSummary(model, seenSummaries(classes, variables).reduce(mergeSummaries), variables);
        const observed = classes.map(({ label, summary }) => ({
          label,
          rows: isEmpty(summary) ? undefined : observedSummary(model, summary, variables),
        }));
        return fitAll(model, given, observed, () => pooled, variables);
      },
    });
  }
  return {
    fitClasses(classes) {
      const samples = classes.map(({ sample }) => completeRows(sample));
      const [{ variables }] = samples;
      checkApplies(likelihood, samples[0]);
      const observed = samples.map((sample, at) => ({
        label: classes[at].label,
        rows: sample.size > 0 ? observedRows(model, sample) : undefined,
      }));
      const pooled = once(() => observedRows(model, joinSamples(samples)));
      return fitAll(model, given, observed, pooled, variables);
    },
  };
}
