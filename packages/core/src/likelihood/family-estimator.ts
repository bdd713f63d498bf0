import type { Variable } from "@densitas/schemas";
import { defineEstimator, type Estimator, type Fit } from "../density/estimator.ts";
import { DensitasError } from "../errors.ts";
import type { Family, Maximum, Member, ParameterValues } from "../families/family.ts";
import { checkParameters } from "../families/parameters.ts";
import { supportWith, vouches } from "../families/support.ts";
import { checkedSummary, checkMaximum, definedValues, likelihoodOf } from "./likelihood.ts";

/** The maximum-likelihood estimator of a family, with these parameters known. */
export function familyEstimator<Params extends ParameterValues>(
  family: Family<Params>,
  known: Partial<Params>,
): Estimator<Fit<Member<Params>>> {
  const { definition } = family;
  const { name, sufficient } = definition;
  checkParameters(definition, known, "invalid-option", "some");
  const fix = definedValues(known);
  const fixedCount = Object.keys(fix).length;
  const parameterCount = Object.keys(definition.parameters).length - fixedCount;
  const conflict = parameterCount === 0 && definition.conflict?.(fix as Params);
  if (conflict) throw new DensitasError("invalid-option", `${name}: ${conflict}`);
  const toFit = (
    { params, logLikelihood, notes = [] }: Maximum<Params>,
    variables?: readonly Variable[],
  ): Fit<Member<Params>> => ({
    model: definition.overCategories?.(family(params), variables) ?? family(params),
    notes,
    logLikelihood,
    parameterCount,
  });
  return defineEstimator({
    name,
    univariate: true,
    parametric: { family: family as unknown as Family, fix },
    censoring: !family.discrete,
    categorical: definition.overCategories !== undefined,
    fitSample: (sample) => toFit(likelihoodOf(family, sample, fix).maximize(fix), sample.variables),
    sufficient: sufficient && {
      summarize: (sample) => checkedSummary(definition, sufficient.summarize, sample, fix),
      summarizeUnchecked(sample) {
        const summary = sufficient.ofValues && sufficient.summarize(sample);
        return summary && vouches(summary, supportWith(definition, fix)) ? summary : undefined;
      },
      estimate: (summary, variables) =>
        toFit(checkMaximum(definition, sufficient.maximize(summary, fix, variables)), variables),
    },
    classes: fixedCount === 0 ? definition.classes?.() : undefined,
  });
}
