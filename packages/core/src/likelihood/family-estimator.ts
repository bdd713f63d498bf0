import type { Variable } from "@densitas/schemas";
import { columnName } from "../data/sample.ts";
import type { Distribution } from "../density/density.ts";
import { defineEstimator, type Estimator, type Fit } from "../density/estimator.ts";
import { DensitasError } from "../errors.ts";
import type { Family, ParameterValues } from "../families/family.ts";
import { checkParameters } from "../families/parameters.ts";

/** The error for values that are all equal, where the likelihood grows without limit as the spread shrinks. */
export function constantDataError(value: number, variables?: readonly Variable[]): DensitasError {
  const subject = variables ? `every value of ${columnName(variables, 0)}` : "every value";
  return new DensitasError("constant-data", `${subject} is ${value}, so there is no spread to fit`, {
    column: variables?.[0].name,
  });
}

/** The maximum-likelihood estimator of a family, with these parameters known. */
export function familyEstimator<Params extends ParameterValues>(
  family: Family<Params>,
  fix: Partial<Params>,
): Estimator<Fit<Distribution<Params>>> {
  const { definition } = family;
  checkParameters(definition, fix, "invalid-option", "some");
  const fixedCount = Object.values(fix).filter((value) => value !== undefined).length;
  return defineEstimator({
    name: definition.name,
    univariate: true,
    sufficient: {
      summarize: definition.sufficient.summarize,
      estimate(summary, variables) {
        const { params, logLikelihood } = definition.sufficient.maximize(summary, fix, variables);
        const parameterCount = Object.keys(definition.parameters).length - fixedCount;
        return { model: family(params), notes: [], logLikelihood, parameterCount };
      },
    },
    classes: fixedCount === 0 ? definition.classes?.() : undefined,
  });
}
