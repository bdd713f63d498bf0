import type { Label, Note, Summary, Variable } from "@densitas/schemas";
import {
  type ClassEstimator,
  type ClassModel,
  classDensities,
  fromSummaries,
  withCompleteRows,
} from "../../classify/class-model.ts";
import { completeRows } from "../../data/missing.ts";
import { columnName } from "../../data/sample.ts";
import { checkApplies, type Fit } from "../../density/estimator.ts";
import { inContext } from "../../errors.ts";
import type { ParameterValues } from "../../families/family.ts";
import { unlessRefused } from "../../likelihood/refusals.ts";
import { tally } from "../../summaries/counts.ts";
import { isEmpty, mergeSummaries } from "../../summaries/summary.ts";
import { quoted } from "../../wording.ts";
import { noScaleError, seenSummaries } from "../conjugate.ts";
import { independentPrior } from "./independent-prior.ts";
import { numericBelief } from "./numeric-belief.ts";
import { accuracyNotes, chooseIndependent } from "./numeric-fit.ts";
import { isTied, type Model, type Observed, observedRows, observedSummary, TIED_ROWS } from "./observed.ts";

interface ObservedClass {
  readonly label: Label;
  /** Undefined for a class with no value in this column. */
  readonly rows?: Observed;
}

function fitAll(
  model: Model,
  given: ParameterValues,
  classes: readonly ObservedClass[],
  pooled: () => Observed,
  variables?: readonly Variable[],
): Fit<ClassModel> {
  const seen = classes.flatMap(({ rows }) => rows ?? []);
  if (seen.every(({ floor, ceiling }) => floor === ceiling && floor === seen[0].floor)) {
    throw noScaleError(classes.length, variables);
  }
  const fitOf = (rows: Observed): ParameterValues | undefined => unlessRefused(rows.centre);
  const fits = (): ParameterValues[] => {
    const own = seen.map(fitOf).filter((params) => params !== undefined);
    return own.length === seen.length ? own : [...own, pooled().centre()];
  };
  const { values, notes } = chooseIndependent(model, given, fits, seen, variables);
  const prior = independentPrior(model, values);
  const densities = classes.map(({ label, rows = pooled() }) =>
    inContext(`class ${quoted(label)}`, () => {
      const own: Note[] = [];
      const tied = isTied(model, rows);
      if (tied)
        own.push({
          code: "tied-class",
          message: `${columnName(variables, 0)} has one value, which counts as ${TIED_ROWS} rows.`,
        });
      const few = {
        ...rows,
        weight: TIED_ROWS,
        likeness: undefined,
        at: (params: ParameterValues) => (rows.at(params) * TIED_ROWS) / rows.weight,
      };
      const posterior = numericBelief(model, prior, [tied ? few : rows]);
      own.push(...accuracyNotes(posterior));
      notes.push(...own.map(({ code, message }) => ({ code, message: `Class ${quoted(label)}: ${message}` })));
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
      let pooled: Observed | undefined;
      const pool = (): Observed =>
        (pooled ??= observedSummary(model, samples.map<Summary>(tally).reduce(mergeSummaries), variables));
      return fitAll(model, given, observed, pool, variables);
    },
  };
}
