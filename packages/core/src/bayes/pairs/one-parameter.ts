import type { Summary } from "@densitas/schemas";
import type { Fit, Sufficient } from "../../density/estimator.ts";
import type { Family, ParameterValues } from "../../families/family.ts";
import { credibleInterval, type Marginal } from "../belief.ts";
import type { Pair } from "../conjugate.ts";
import type { PriorValues } from "../prior-keys.ts";

/** What is particular to a pair in which one parameter is unknown. */
export interface OneParameter<Own extends PriorValues>
  extends Pick<Pair<Own>, "kind" | "keys" | "hint" | "weakPrior" | "update" | "updateCensored" | "predictive"> {
  /** Of the unknown parameter. */
  distribution(own: Own): Marginal;
  mode(own: Own): number;
  worth(own: Own): number;
}

/** Completes the pair of a family with one unknown parameter, in which its quantiles must rise or fall. */
export function oneParameter<Params extends ParameterValues, Own extends PriorValues>(
  family: Family<Params>,
  name: keyof Params & string,
  fix: Partial<Params>,
  parts: OneParameter<Own>,
): Pair<Own, Params> {
  const { distribution, update } = parts;
  const { definition } = family;
  const withValue = (value: number): Params =>
    Object.fromEntries(
      Object.keys(definition.parameters).map((key) => [key, key === name ? value : fix[key]]),
    ) as Params;
  const { summarize } = family.maximumLikelihood({ fix }).sufficient as Sufficient<Fit>;
  const at = (summary: Summary, params: Params): number =>
    definition.sufficient?.maximize(summary, params).logLikelihood ?? Number.NaN;
  return {
    ...parts,
    likelihood: { name: definition.name, univariate: true, categorical: definition.overCategories !== undefined },
    summarize,
    // Bayes' rule turned round, at a likely θ: p(rows) = p(rows | θ) p(θ) / p(θ | rows).
    logEvidence(own: Own, summary: Summary) {
      const posterior = distribution(update(own, summary));
      const value = Number.isFinite(posterior.mean) ? posterior.mean : posterior.quantile(0.5);
      return at(summary, withValue(value)) + distribution(own).logDensity(value) - posterior.logDensity(value);
    },
    marginals: (own) => ({ [name]: distribution(own) }),
    mean: (own) => withValue(distribution(own).mean),
    mode: (own) => withValue(parts.mode(own)),
    logDensity: (own, params) => distribution(own).logDensity(params[name]),
    quantileInterval(own, p, level) {
      const ends = credibleInterval(distribution(own), level).map((end) =>
        definition.formulas(withValue(end)).quantile(p),
      );
      return [Math.min(...ends), Math.max(...ends)];
    },
  };
}
