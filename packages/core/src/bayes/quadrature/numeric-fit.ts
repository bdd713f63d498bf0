import type { Note, Variable } from "@densitas/schemas";
import type { Sample } from "../../data/sample.ts";
import { DensitasError } from "../../errors.ts";
import type { ParameterValues } from "../../families/family.ts";
import { RANGES } from "../../families/parameters.ts";
import { SUPPORTS } from "../../families/support.ts";
import { constantDataError } from "../../likelihood/refusals.ts";
import { imputed } from "../../likelihood/start.ts";
import type { BayesFit, Belief, Marginal } from "../belief.ts";
import { choosePrior, conjugateBelief, conjugateFit, type Pair, weakPriorNote } from "../conjugate.ts";
import { type PriorValues, priorWith } from "../prior-keys.ts";
import { completePrior, independentPrior, unknownNames } from "./independent-prior.ts";
import { isSettled } from "./lattice.ts";
import { type NumericBelief, numericBelief } from "./numeric-belief.ts";
import { isTied, type Model, type Observed, observedRows } from "./observed.ts";
import type { Prior } from "./space.ts";

/** A warning where the lattice ran out of nodes before its result settled. */
export function accuracyNotes(posterior: NumericBelief): Note[] {
  const lattice = posterior.lattice();
  if (isSettled(lattice)) return [];
  const percent = Number((100 * lattice.disagreement).toPrecision(1));
  const message = `The posterior is too irregular to integrate closely; results may be off by ${percent}%. A firmer prior would help.`;
  return [{ code: "rough-quadrature", message }];
}

/** The maximum-likelihood fit. Without one the rows leave the posterior to the prior, so a weak one would be arbitrary. */
function weakCentre(rows: Observed, neededKeys: readonly string[]): ParameterValues {
  try {
    return rows.centre();
  } catch (error) {
    if (!(error instanceof DensitasError)) throw error;
    throw new DensitasError(
      error.code,
      `${error.message}; a weak prior cannot make up for that, so give ${priorWith(neededKeys)}`,
      error.place,
    );
  }
}

function fitOf(
  model: Model,
  stated: Belief<ParameterValues>,
  prior: Prior,
  rows: Observed,
  notes: readonly Note[],
): BayesFit<ParameterValues> {
  const posterior = numericBelief(model, prior, [rows]);
  // For a normal mean, the prior's weight in the estimate is the ratio of the two variances.
  const share = (name: string): number => {
    const { toReal } = RANGES[model.family.definition.parameters[name].range];
    const width = ({ quantile }: Marginal): number => toReal(quantile(0.75)) - toReal(quantile(0.25));
    return Math.min(1, (width(posterior.marginals()[name]) / width(prior.marginals[name])) ** 2);
  };
  return {
    model: posterior.predictive(),
    notes: [...notes, ...accuracyNotes(posterior)],
    prior: stated,
    posterior,
    logEvidence: posterior.lattice().logIntegral,
    priorShares: () => Object.fromEntries(Object.keys(prior.marginals).map((name) => [name, share(name)])),
  };
}

/** The values of an independent prior's keys, with a note where some come from the data. */
export function chooseIndependent(
  model: Model,
  given: ParameterValues,
  fits: () => readonly ParameterValues[],
  seen: readonly Observed[],
  variables?: readonly Variable[],
): { values: ParameterValues; notes: Note[] } {
  const values = completePrior(model, given, fits, seen);
  const filled = Object.entries(values).filter(([name]) => !(name in given));
  return {
    values,
    notes: filled.length > 0 ? [weakPriorNote("independent", Object.fromEntries(filled), variables)] : [],
  };
}

/** The fit of a family that has no conjugate prior. */
export function independentFit(
  model: Model,
  given: ParameterValues,
  rows: Observed,
  variables?: readonly Variable[],
): BayesFit<ParameterValues> {
  if (rows.floor === rows.ceiling && isTied(model, rows)) throw constantDataError(rows.floor, variables);
  const { values, notes } = chooseIndependent(
    model,
    given,
    () => [weakCentre(rows, unknownNames(model))],
    [rows],
    variables,
  );
  const prior = independentPrior(model, values);
  return fitOf(model, numericBelief(model, prior, [], { kind: "independent", params: values }), prior, rows, notes);
}

/** The fit of censored rows under a prior that is conjugate only to exact ones. */
export function censoredFit(
  model: Model,
  pair: Pair<PriorValues, ParameterValues>,
  given: PriorValues | undefined,
  sample: Sample,
): BayesFit<ParameterValues> {
  const rows = observedRows(model, sample);
  if (!given)
    weakCentre(
      rows,
      pair.keys.map(({ name }) => name),
    );
  const support = SUPPORTS[model.family.definition.support];
  const { min = support.low, max = support.high } = model.fix;
  const likeness = given ? [] : [pair.summarize(imputed(sample, { ...support, low: min, high: max }))];
  const { own, notes } = choosePrior(pair, given, likeness, sample.variables);
  const density = (belief: PriorValues) => (params: ParameterValues) => pair.logDensity?.(belief, params) ?? Number.NaN;
  const exact = pair.updateCensored?.(own, sample);
  if (exact) {
    const likely = pair.mean(exact);
    return conjugateFit(
      pair,
      { own, notes },
      exact,
      () => rows.at(likely) + density(own)(likely) - density(exact)(likely),
    );
  }
  const prior = { marginals: pair.marginals(own), logDensity: density(own) };
  return fitOf(model, conjugateBelief(pair, own), prior, rows, notes);
}
