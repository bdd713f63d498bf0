import { type Estimator, type Family, mle, type multivariateNormal } from "@densitas/core";
import type { ModelOption, Settings } from "@densitas/schemas";

/** The options of every parametric model. */
export const METHOD_OPTIONS: readonly ModelOption[] = ["method", "fix", "prior"];

/** The estimator of a family under the method that the settings ask for. */
export function estimatorOf(family: Family | typeof multivariateNormal, { fix }: Settings): Estimator {
  return mle(family as Family, { fix: fix as Record<string, number> });
}
