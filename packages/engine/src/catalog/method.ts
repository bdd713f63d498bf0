import {
  bayes,
  bayesClassifier,
  bayesPooledCovariances,
  type ClassifierEstimator,
  DensitasError,
  type Estimator,
  type Family,
  lda,
  mle,
  type multivariateNormal,
  type PriorForm,
} from "@densitas/core";
import type { ModelOption, Settings } from "@densitas/schemas";

type AnyFamily = Family | typeof multivariateNormal;

/** The options of every parametric model. */
export const METHOD_OPTIONS: readonly ModelOption[] = ["method", "fix", "prior"];

/** A prior that was silently dropped would pass a maximum-likelihood fit off as a Bayesian one. */
function isBayesian({ method, prior }: Settings): boolean {
  if (method === "bayes" || !prior) return method === "bayes";
  throw new DensitasError("invalid-option", "--prior needs --method bayes", { option: "prior" });
}

/** The estimator of a family under the method that the settings ask for. */
export function estimatorOf(family: AnyFamily, settings: Settings): Estimator {
  const fix = settings.fix as Record<string, number> | undefined;
  return isBayesian(settings)
    ? bayes(family as Family, { fix, prior: settings.prior })
    : mle(family as Family, { fix });
}

/** Normal classes with one covariance, under the method that the settings ask for. */
export function ldaOf(settings: Settings): ClassifierEstimator {
  return isBayesian(settings) ? bayesClassifier(bayesPooledCovariances({ prior: settings.prior })) : lda();
}

/** Tells which prior a family takes, which depends on what the settings fix. */
export function priorFormOf(family: AnyFamily): (settings: Pick<Settings, "fix">) => PriorForm {
  return ({ fix }) => bayes(family as Family, { fix: fix as Record<string, number> | undefined }).priorForm;
}
