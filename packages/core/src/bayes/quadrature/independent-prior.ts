// The prior of a family that has no conjugate one: its parameters are independent, each normal or lognormal.
import { DensitasError } from "../../errors.ts";
import type { ParameterValues } from "../../families/family.ts";
import { lognormal } from "../../families/lognormal.ts";
import { normal } from "../../families/normal.ts";
import { RANGES } from "../../families/parameters.ts";
import { freeParameters } from "../../likelihood/search.ts";
import { sum } from "../../numeric/arrays.ts";
import type { Marginal } from "../belief.ts";
import type { PriorForm } from "../prior-keys.ts";
import { LOCATION_REACH } from "../weak-wishart.ts";
import type { Model, Observed } from "./observed.ts";
import { type Prior, widthName } from "./space.ts";

/** The weak prior's standard deviation in logs: 95% of it lies within a factor of 50 of its median. */
const LOG_SPREAD = 2;

/** The names of the parameters that are not fixed. */
export function unknownNames({ family, fix }: Model): string[] {
  return freeParameters(family.definition, fix);
}

function isReal({ family }: Model, name: string): boolean {
  const { range } = family.definition.parameters[name];
  if (RANGES[range].high === Infinity) return range === "real";
  throw new DensitasError(
    "unsupported",
    `${family.definition.name} has no Bayesian estimator, as ${name} is a probability`,
  );
}

/** The keys of the prior: a median and a spread for each unknown parameter. */
export function independentForm(model: Model): PriorForm {
  return {
    kind: "independent",
    keys: unknownNames(model).flatMap((name) => {
      const real = isReal(model, name);
      return [
        { name, range: real ? "real" : "positive", description: `the median of ${name}`, optional: true },
        {
          name: `${name}Spread`,
          range: "positive",
          description: `the sd of ${real ? "" : "log "}${name}`,
          optional: true,
        },
      ];
    }),
  };
}

/** Fills in the keys that were left out, from the maximum-likelihood fit of each class, which is asked for only then. */
export function completePrior(
  model: Model,
  given: ParameterValues,
  fits: () => readonly ParameterValues[],
  seen: readonly Observed[],
): ParameterValues {
  const pooled = (name: string): { median: number; range: number } => {
    const { toReal, fromReal } = RANGES[model.family.definition.parameters[name].range];
    const reals = fits().map((params) => toReal(params[name]));
    return { median: fromReal(sum(reals) / reals.length), range: Math.max(...reals) - Math.min(...reals) };
  };
  const medianOf = (name: string): number => model.fix[name] ?? given[name] ?? pooled(name).median;
  const weakSpread = (name: string): number => {
    const width = widthName(model);
    const least = !isReal(model, name) ? LOG_SPREAD : LOCATION_REACH * (width ? medianOf(width) : 1);
    // A fixed scale may be far below the range of the values.
    const extent = Math.max(...seen.map(({ floor }) => floor)) - Math.min(...seen.map(({ ceiling }) => ceiling));
    const spans = model.family.definition.parameters[name].role === "location" && extent > least;
    return Math.hypot(spans ? extent : least, name in given ? 0 : pooled(name).range);
  };
  return Object.fromEntries(
    unknownNames(model).flatMap((name) => [
      [name, medianOf(name)],
      [`${name}Spread`, given[`${name}Spread`] ?? weakSpread(name)],
    ]),
  );
}

/** The prior with these values of all its keys. */
export function independentPrior(model: Model, values: ParameterValues): Prior {
  const entries = unknownNames(model).map((name): [string, Marginal] => {
    const [median, spread] = [values[name], values[`${name}Spread`]];
    return [
      name,
      isReal(model, name)
        ? normal({ mean: median, sd: spread })
        : lognormal({ meanlog: Math.log(median), sdlog: spread }),
    ];
  });
  return {
    marginals: Object.fromEntries(entries),
    logDensity: (params) => sum(entries.map(([name, marginal]) => marginal.logDensity(params[name]))),
  };
}
