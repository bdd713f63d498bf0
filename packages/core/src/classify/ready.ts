import { normal } from "../families/normal.ts";
import { multivariateNormal, pooledCovariances } from "../gaussian/estimators.ts";
import { mle } from "../likelihood/mle.ts";
import { checkNames } from "../options.ts";
import { bayesClassifier, type ClassifierEstimator } from "./bayes-classifier.ts";

/** These take none: priors and costs are set on the fitted model. */
type NoOptions = Record<string, never>;

/** Quadratic discriminant analysis: a multivariate normal for each class. */
export function qda(options: NoOptions = {}): ClassifierEstimator {
  checkNames("qda", options, []);
  return bayesClassifier(mle(multivariateNormal));
}

/** Linear discriminant analysis: multivariate normals that share one covariance. */
export function lda(options: NoOptions = {}): ClassifierEstimator {
  checkNames("lda", options, []);
  return bayesClassifier(pooledCovariances());
}

/** Gaussian naive Bayes: a normal for each feature of each class. */
export function naiveBayes(options: NoOptions = {}): ClassifierEstimator {
  checkNames("naiveBayes", options, []);
  return bayesClassifier(mle(normal));
}
