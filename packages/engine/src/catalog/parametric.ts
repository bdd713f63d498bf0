import {
  bayes,
  bayesClassifier,
  bayesPooledCovariances,
  categorical,
  type Estimator,
  type Family,
  lda,
  mle,
  multivariateNormal,
  normal,
} from "@densitas/core";
import { optionError } from "@densitas/core/internal";
import type { Settings } from "@densitas/schemas";
import type { ModelEntry } from "./catalog.ts";

/** A prior that was silently dropped would pass a maximum-likelihood fit off as a Bayesian one. */
function isBayesian({ method, prior }: Settings): boolean {
  if (prior && method !== "bayes") throw optionError("prior", "--prior needs --method bayes");
  return method === "bayes";
}

/** The uses of a family, under the method that the settings ask for. It checks their parameters when it runs. */
function usesOf(given: unknown): Required<Pick<ModelEntry, "options" | "density" | "classifier" | "priorForm">> {
  const family = given as Family;
  const fixed = ({ fix }: Pick<Settings, "fix">): Record<string, number> => fix as Record<string, number>;
  const density = (settings: Settings): Estimator =>
    isBayesian(settings)
      ? bayes(family, { fix: fixed(settings), prior: settings.prior })
      : mle(family, { fix: fixed(settings) });
  return {
    options: ["method", "fix", "prior"],
    density,
    classifier: (settings) => bayesClassifier(density(settings)),
    priorForm: (settings) => bayes(family, { fix: fixed(settings) }).priorForm,
  };
}

/** The entry of a family of one variable. As a classifier it is fitted to each feature on its own. */
export function familyEntry(family: Family): ModelEntry {
  const { name, description } = family.definition;
  return {
    name,
    description,
    family,
    ...usesOf(family),
    candidates: ({ columns }) => (columns.length === 1 ? [{ model: name }] : []),
  };
}

/** The parametric models that are no family of one numeric variable. */
export function parametricEntries(): ModelEntry[] {
  const joint = usesOf(multivariateNormal);
  return [
    {
      name: "categorical",
      description: "a probability for each of a few values",
      ...usesOf(categorical),
      candidates: ({ variables }) =>
        variables?.length === 1 && variables[0].categories ? [{ model: "categorical" }] : [],
    },
    {
      name: "multivariate-normal",
      description: "a normal of several columns, with their correlations",
      ...joint,
      candidates: ({ columns }) => (columns.length > 1 ? [{ model: "multivariate-normal" }] : []),
    },
    { name: "qda", description: "a multivariate normal for each class", ...joint, density: undefined },
    {
      name: "lda",
      description: "multivariate normals that share one covariance",
      options: ["method", "prior"],
      classifier: (settings) =>
        isBayesian(settings) ? bayesClassifier(bayesPooledCovariances({ prior: settings.prior })) : lda(),
      priorForm: joint.priorForm,
    },
    {
      name: "naive-bayes",
      description: "a normal for each feature of each class",
      ...usesOf(normal),
      density: undefined,
    },
  ];
}
