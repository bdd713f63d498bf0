import type { Tally } from "../data/tally.ts";
import type { Family, ParameterValues } from "../families/family.ts";
import { likelihoodOf } from "../likelihood/likelihood.ts";
import { unlessRefused } from "../likelihood/refusals.ts";
import { logIntervalProbability } from "../likelihood/rows.ts";
import { dot } from "../numeric/arrays.ts";
import type { Testable } from "./cells.ts";

/** With more steps between the quartiles, or more distinct values, a fit to the cells gains nothing on one to the values. */
const MOST_STEPS = 50;
const MOST_REFITTED = 200;

function commonDivisor(a: number, b: number): number {
  return b === 0 ? a : commonDivisor(b, a % b);
}

/** The widest decimal step on which all the values lie, where their range holds at most ten million steps. */
export function gridStep({ values }: Tally): number | undefined {
  const [first, last] = [values[0], values[values.length - 1]];
  const blur = 4 * Number.EPSILON * Math.max(Math.abs(first), Math.abs(last));
  if (!(last - first > 0 && last - first < Infinity)) return undefined;
  for (let power = Math.ceil(Math.log10(last - first)); ; power--) {
    const unit = Number(`1e${power}`);
    if (!((last - first) / unit <= 1e7 && unit > 4 * blur)) return undefined;
    const steps = (value: number): number => Math.round((value - first) / unit);
    if (values.every((value) => Math.abs(value - first - steps(value) * unit) <= blur)) {
      return Number(`${values.reduce((divisor, value) => commonDivisor(steps(value), divisor), 0)}e${power}`);
    }
  }
}

/**
 * Σ log(P(x − step / 2 < X ≤ x + step / 2) / step): the footing on which masses and densities compare. It tends to the
 * usual log-likelihood as the step shrinks. A continuous family is fitted anew to the cells, so that it is seen at its best.
 */
export function roundedLogLikelihood(
  model: Testable,
  { values, weights, total }: Tally,
  step: number,
  refit?: { readonly family: Family; readonly fix: Partial<ParameterValues> },
): number {
  const [lower, upper] = [values.map((x) => x - step / 2), values.map((x) => x + step / 2)];
  const between = logIntervalProbability({ ...model, mean: Number.NaN, variance: Number.NaN });
  const plain = dot(
    weights,
    lower.map((low, row) => between(low, upper[row])),
  );
  const cells = { columns: [lower], upper, weights, size: values.length };
  const best =
    refit &&
    !model.discrete &&
    (model.quantile(0.75) - model.quantile(0.25)) / step <= MOST_STEPS &&
    values.length <= MOST_REFITTED
      ? unlessRefused(() => likelihoodOf(refit.family, cells).maximize(refit.fix, model.params as ParameterValues))
      : undefined;
  return Math.max(plain, best?.logLikelihood ?? plain) - total * Math.log(step);
}
