import { bayesClassifier, categorical, type Family, multivariateNormal, normal } from "@densitas/core";
import type { ModelEntry } from "./catalog.ts";
import { estimatorOf, ldaOf, METHOD_OPTIONS, priorFormOf } from "./method.ts";

/** The entry of a family of one variable. As a classifier it is fitted to each feature on its own. */
export function familyEntry(family: Family): ModelEntry {
  const { name, description } = family.definition;
  return {
    name,
    description,
    options: METHOD_OPTIONS,
    family,
    density: (settings) => estimatorOf(family, settings),
    classifier: (settings) => bayesClassifier(estimatorOf(family, settings)),
    priorForm: priorFormOf(family),
    candidates: ({ columns }) => (columns.length === 1 ? [{ model: name }] : []),
  };
}

/** The entry of the distribution over a few names or numbers. It is a candidate for one column of names. */
export const categoricalEntry: ModelEntry = {
  name: "categorical",
  description: "a probability for each of a few values",
  options: METHOD_OPTIONS,
  density: (settings) => estimatorOf(categorical as unknown as Family, settings),
  classifier: (settings) => bayesClassifier(estimatorOf(categorical as unknown as Family, settings)),
  priorForm: priorFormOf(categorical as unknown as Family),
  candidates: ({ variables }) => (variables?.length === 1 && variables[0].categories ? [{ model: "categorical" }] : []),
};

/** The models made of normals of several variables. */
export const gaussianEntries: readonly ModelEntry[] = [
  {
    name: "multivariate-normal",
    description: "a normal of several columns, with their correlations",
    options: METHOD_OPTIONS,
    density: (settings) => estimatorOf(multivariateNormal, settings),
    classifier: (settings) => bayesClassifier(estimatorOf(multivariateNormal, settings)),
    priorForm: priorFormOf(multivariateNormal),
    candidates: ({ columns }) => (columns.length > 1 ? [{ model: "multivariate-normal" }] : []),
  },
  {
    name: "qda",
    description: "a multivariate normal for each class",
    options: METHOD_OPTIONS,
    classifier: (settings) => bayesClassifier(estimatorOf(multivariateNormal, settings)),
    priorForm: priorFormOf(multivariateNormal),
  },
  {
    name: "lda",
    description: "multivariate normals that share one covariance",
    options: ["method", "prior"],
    classifier: ldaOf,
    priorForm: priorFormOf(multivariateNormal),
  },
  {
    name: "naive-bayes",
    description: "a normal for each feature of each class",
    options: METHOD_OPTIONS,
    classifier: (settings) => bayesClassifier(estimatorOf(normal as unknown as Family, settings)),
    priorForm: priorFormOf(normal as unknown as Family),
  },
];
