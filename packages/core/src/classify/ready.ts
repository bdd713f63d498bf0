import { normal } from "../families/normal.ts";
import { multivariateNormal, pooledCovariances } from "../gaussian/estimators.ts";
import { mle } from "../likelihood/mle.ts";
import { bayesClassifier, type ClassifierEstimator } from "./bayes-classifier.ts";

/** Quadratic discriminant analysis: a multivariate normal for each class. */
export function qda(): ClassifierEstimator {
  return bayesClassifier(mle(multivariateNormal));
}

/** Linear discriminant analysis: multivariate normals that share one covariance. */
export function lda(): ClassifierEstimator {
  return bayesClassifier(pooledCovariances());
}

/** Gaussian naive Bayes: a normal for each feature of each class. */
export function naiveBayes(): ClassifierEstimator {
  return bayesClassifier(mle(normal));
}
