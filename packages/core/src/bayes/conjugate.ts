import type { ClassSummary, Note, Summary, Variable } from "@densitas/schemas";
import { type ClassEstimator, classDensities, fromSummaries, withCompleteRows } from "../classify/class-model.ts";
import { type Data, isRecords, toSample } from "../data/convert.ts";
import { withCategoriesOf } from "../data/records.ts";
import { columnName, type Sample } from "../data/sample.ts";
import type { FitOptions } from "../data/training.ts";
import type { Density } from "../density/density.ts";
import { checkApplies, type EstimatorParts } from "../density/estimator.ts";
import { withVariables } from "../density/named.ts";
import { DensitasError } from "../errors.ts";
import type { Interval } from "../inference/profile.ts";
import { categoryWeights } from "../likelihood/categorical-estimator.ts";
import { isEmpty, mergeSummaries } from "../summaries/summary.ts";
import { type BayesFit, type Belief, isSummary, type Marginals, rowsFor } from "./belief.ts";
import { type PriorForm, type PriorValues, priorText, priorWith } from "./prior-keys.ts";

/** A likelihood, and a kind of prior whose posteriors are of the same kind. `Own` are the parameters of that kind. */
export interface Pair<Own extends PriorValues = PriorValues, Params = object> extends PriorForm {
  /** The name of the likelihood's family, and what data it takes. */
  readonly likelihood: Pick<EstimatorParts, "name" | "univariate" | "categorical">;
  /** The same summary as maximum likelihood reads. */
  summarize(sample: Sample): Summary;
  /** A prior on the scale of these rows, one summary for each class. It follows their units; undefined where they have no scale. */
  weakPrior(classes: readonly Summary[], variables: readonly Variable[] | undefined, notes: Note[]): Own | undefined;
  /** The weak prior of one class, where no one prior can be weak for all. */
  weakPriorOfClass?(summary: Summary, classes: readonly Summary[]): Own;
  /** Checks a given prior beyond the range of each key, against the rows that it is for, and completes it. */
  prepare?(prior: Own, classes: readonly Summary[], variables?: readonly Variable[]): Own;
  /** The parameters as a user would give them, where they are held otherwise. */
  stated?(own: Own): PriorValues;
  /** Those of a weak prior in their shortest form, for its note. */
  brief?(own: Own): PriorValues;
  update(own: Own, summary: Summary, variables?: readonly Variable[]): Own;
  /** The posterior after censored rows, where that is still of the same kind. */
  updateCensored?(own: Own, sample: Sample): Own | undefined;
  logEvidence(own: Own, summary: Summary): number;
  predictive(own: Own, variables?: readonly Variable[]): Density;
  marginals(own: Own): Marginals;
  mean(own: Own): Params;
  mode(own: Own): Params;
  /** How much the belief knows of a parameter, in units that add as rows come in. */
  worth(own: Own, parameter: string): number;
  quantileInterval?(own: Own, p: number, level: number): Interval;
  /** The joint density of the family's parameters, for a posterior that has no closed form. */
  logDensity?(own: Own, params: Params): number;
}

/** The belief of a pair's kind with these parameters. It reads records by the names of `variables`, where it has those. */
export function conjugateBelief<Own extends PriorValues, Params>(
  pair: Pair<Own, Params>,
  own: Own,
  variables?: readonly Variable[],
): Belief<Params> {
  const summarize = withCompleteRows(pair.summarize);
  const variablesIn = (seen: Summary | Data): typeof variables =>
    variables && isRecords(seen) ? withCategoriesOf(seen, variables) : variables;
  const summaryOf = (seen: Summary | Data, named: typeof variables, options?: FitOptions): Summary => {
    if (isSummary(seen)) return seen;
    const rows = rowsFor(pair.likelihood, toSample(seen, named), options);
    const [summary, values] = [summarize(rows), rows.variables?.[0].categories];
    // Which word is the success depends on all of them, whether or not these rows hold each.
    return values && !isEmpty(summary)
      ? { kind: "counts", values, weights: categoryWeights(summary, values) }
      : summary;
  };
  const { quantileInterval } = pair;
  return {
    kind: pair.kind,
    params: pair.stated?.(own) ?? own,
    update(seen, options) {
      const grown = variablesIn(seen);
      const summary = summaryOf(seen, grown, options);
      const named = grown?.[0].categories ? grown : variables;
      return conjugateBelief(pair, isEmpty(summary) ? own : pair.update(own, summary), named);
    },
    logEvidence(seen, options) {
      const summary = summaryOf(seen, variablesIn(seen), options);
      return isEmpty(summary) ? 0 : pair.logEvidence(own, summary);
    },
    predictive: () => withVariables(pair.predictive(own, variables), variables),
    marginals: () => pair.marginals(own),
    mean: () => pair.mean(own),
    mode: () => pair.mode(own),
    quantileInterval: quantileInterval && ((p, level) => quantileInterval(own, p, level)),
  };
}

/** The error for rows that are all alike, from which no weak prior can take its scale. */
function noScaleError({ keys }: PriorForm, classCount: number, variables?: readonly Variable[]): DensitasError {
  const subject = variables?.length === 1 ? columnName(variables, 0) : "the data";
  const needed = priorWith(keys.map(({ name }) => name));
  const message = `${subject} has only one value, so a weak prior has no scale to take; give values that differ, or ${needed}`;
  return new DensitasError(classCount > 1 ? "no-usable-column" : "constant-data", message, { option: "prior" });
}

/** The note that states a weak prior. */
export function weakPriorNote(kind: string, values: PriorValues, variables?: readonly Variable[]): Note {
  const subject = variables?.length === 1 ? ` for ${columnName(variables, 0)}` : "";
  const text = priorText(values);
  const message = `A weak ${kind} prior was used${subject}${text && ` (${text})`}.`;
  return { code: "weak-prior", message };
}

/** The prior that was given, or else the weak one with a note that states it. */
export function choosePrior<Own extends PriorValues>(
  pair: Pair<Own, unknown>,
  given: Own | undefined,
  classes: readonly Summary[],
  variables?: readonly Variable[],
): { own: Own; notes: Note[] } {
  if (given) return { own: pair.prepare?.(given, classes, variables) ?? given, notes: [] };
  const notes: Note[] = [];
  const own = pair.weakPrior(classes, variables, notes);
  if (!own) throw noScaleError(pair, classes.length, variables);
  const stated = pair.weakPriorOfClass && classes.length > 1 ? {} : (pair.brief?.(own) ?? own);
  return { own, notes: [...notes, weakPriorNote(pair.kind, stated, variables)] };
}

/** The fit in which a prior became this posterior. */
export function conjugateFit<Own extends PriorValues, Params>(
  pair: Pair<Own, Params>,
  { own, notes }: { own: Own; notes: readonly Note[] },
  updated: Own,
  evidence: () => number,
  variables?: readonly Variable[],
): BayesFit<Params> {
  return {
    model: pair.predictive(updated, variables),
    notes,
    prior: conjugateBelief(pair, own, variables),
    posterior: conjugateBelief(pair, updated, variables),
    get logEvidence() {
      return evidence();
    },
    priorShares: () =>
      Object.fromEntries(
        Object.keys(pair.marginals(updated)).map((name) => [name, pair.worth(own, name) / pair.worth(updated, name)]),
      ),
  };
}

/** The summaries of the classes that have a value. */
export function seenSummaries(classes: readonly ClassSummary[], variables?: readonly Variable[]): Summary[] {
  const seen = classes.map(({ summary }) => summary).filter((summary) => !isEmpty(summary));
  if (seen.length === 0) throw new DensitasError("no-usable-column", `${columnName(variables, 0)} has no value`);
  return seen;
}

/** Classes of one column that start from one prior. A class with no value there takes the rows of all. */
export function conjugateClasses<Own extends PriorValues>(pair: Pair<Own, unknown>, given?: Own): ClassEstimator {
  const estimator = fromSummaries({
    summarize: withCompleteRows((sample) => {
      checkApplies(pair.likelihood, sample);
      return pair.summarize(sample);
    }),
    estimate(classes, variables) {
      const seen = seenSummaries(classes, variables);
      const { own, notes } = choosePrior(pair, given, seen, variables);
      const densities = classes.map((member) => {
        const summary = isEmpty(member.summary) ? seen.reduce(mergeSummaries) : member.summary;
        return pair.predictive(
          pair.update((!given && pair.weakPriorOfClass?.(summary, seen)) || own, summary, variables),
          variables,
        );
      });
      return { model: classDensities(densities), notes };
    },
  });
  // Codes of categories have no moments to profile.
  const { categorical } = pair.likelihood;
  return { ...estimator, categorical, profiled: categorical };
}
