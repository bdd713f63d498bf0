import type { Summary, Variable } from "@densitas/schemas";
import { type Sample, totalWeight } from "../data/sample.ts";
import { DensitasError } from "../errors.ts";
import type { FamilyDefinition, Maximum, ParameterValues } from "../families/definition.ts";
import { RANGES } from "../families/parameters.ts";
import { checkSupport, SUPPORTS } from "../families/support.ts";
import { once } from "../once.ts";
import { maximizeRows } from "./maximize-rows.ts";
import { checkExists, unlessRefused } from "./refusals.ts";
import { informative, rowLikelihood } from "./rows.ts";

/** The likelihood of one sample under one family, prepared for many evaluations. */
export interface Likelihood<Params> {
  /** The weight of all the rows. */
  readonly weight: number;
  /** The log-likelihood; −∞ for parameters out of range. */
  at(params: Params): number;
  /** The maximum with these parameters known. A start near the answer saves time. Refuses where there is none. */
  maximize(fix?: Partial<Params>, start?: Params): Maximum<Params>;
}

/** Whether the parameters name a member of the family. */
function isMember<Params extends ParameterValues>(definition: FamilyDefinition<Params>, params: Params): boolean {
  for (const name in definition.parameters)
    if (!RANGES[definition.parameters[name].range].holds(params[name])) return false;
  return !definition.conflict?.(params);
}

/** Refuses a maximum that doubles cannot hold, or that the fixed parameters make impossible. */
export function checkMaximum<Params extends ParameterValues>(
  definition: FamilyDefinition<Params>,
  maximum: Maximum<Params>,
): Maximum<Params> {
  if (!isMember(definition, maximum.params) || Number.isNaN(maximum.logLikelihood)) {
    const message = `the ${definition.name} fit is beyond what a double holds; use other units`;
    throw new DensitasError("out-of-range", message);
  }
  if (maximum.logLikelihood > -Infinity) return maximum;
  throw new DensitasError(
    "outside-support",
    `the data has probability 0 under ${definition.name} with the fixed parameters`,
  );
}

/** The family's summary of uncensored rows, which must lie in its support. */
export function checkedSummary<Params extends ParameterValues>(
  definition: FamilyDefinition<Params>,
  summarize: (sample: Sample) => Summary,
  sample: Sample,
  fix: Partial<Params>,
): Summary {
  // A summary that holds the extremes spares the check a pass. Counts are checked first: a tally of other values is slow.
  const holdsExtremes = definition.sufficient?.ofValues && !SUPPORTS[definition.support].whole;
  const summary = holdsExtremes ? summarize(sample) : undefined;
  checkSupport(definition, sample, fix, summary);
  return summary ?? summarize(sample);
}

/** The log-likelihood of the rows of a family's own summary: its maximum with every parameter known. */
export function summaryLogLikelihood<Params extends ParameterValues>(
  { sufficient }: FamilyDefinition<Params>,
  summary: Summary,
  variables?: readonly Variable[],
): (params: Params) => number {
  return (params) => unlessRefused(() => sufficient?.maximize(summary, params, variables).logLikelihood) ?? -Infinity;
}

/** The likelihood of a summary, whose cost does not grow with the rows. */
function summaryLikelihood<Params extends ParameterValues>(
  definition: FamilyDefinition<Params>,
  { summarize, maximize }: NonNullable<FamilyDefinition<Params>["sufficient"]>,
  sample: Sample,
  known: Partial<Params>,
): Omit<Likelihood<Params>, "weight"> {
  const summary = checkedSummary(definition, summarize, sample, known);
  return {
    at: summaryLogLikelihood(definition, summary, sample.variables),
    maximize: (fix = {}) => maximize(summary, fix, sample.variables),
  };
}

function sampleLikelihood<Params extends ParameterValues>(
  definition: FamilyDefinition<Params>,
  given: Sample,
  known: Partial<Params>,
): Omit<Likelihood<Params>, "weight"> {
  checkSupport(definition, given, known);
  const sample = informative(given, SUPPORTS[definition.support]);
  const general = definition as FamilyDefinition<ParameterValues>;
  const total = once(() => rowLikelihood(sample));
  const searcher = once(() => maximizeRows(general, sample, (rows) => likelihoodOf({ definition: general }, rows)));
  return {
    at: (params) => total()(definition.formulas(params)),
    maximize(fix = {}, start) {
      checkExists(definition, sample, fix);
      return definition.fit?.(sample, fix) ?? (searcher()(fix, start) as Maximum<Params>);
    },
  };
}

/** The values that are given. */
export function definedValues<Params extends ParameterValues>(fix: Partial<Params>): Partial<Params> {
  return Object.fromEntries(Object.entries(fix).filter(([, value]) => value !== undefined)) as Partial<Params>;
}

/**
 * Prepares the likelihood of a sample of one column, whose rows are complete and of positive weight. It refuses a
 * row outside the support, or beyond an end that is `known`.
 */
export function likelihoodOf<Params extends ParameterValues>(
  { definition }: { readonly definition: FamilyDefinition<Params> },
  sample: Sample,
  known: Partial<Params> = {},
): Likelihood<Params> {
  const { sufficient } = definition;
  if (sample.upper && SUPPORTS[definition.support].whole) {
    throw new DensitasError("unsupported", `${definition.name} cannot be fitted to censored data`);
  }
  const { at, maximize } =
    sufficient && !sample.upper
      ? summaryLikelihood(definition, sufficient, sample, known)
      : sampleLikelihood(definition, sample, known);
  return {
    weight: totalWeight(sample),
    at(params) {
      const value = isMember(definition, params) ? at(params) : -Infinity;
      return Number.isNaN(value) ? -Infinity : value;
    },
    maximize: (fix = {}, start) => checkMaximum(definition, maximize(definedValues(fix), start)),
  };
}
