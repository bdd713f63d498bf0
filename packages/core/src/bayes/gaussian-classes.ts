import { type ClassEstimator, classDensities } from "../classify/class-model.ts";
import { fromClassMoments } from "../gaussian/estimators.ts";
import { choosePrior, type Pair } from "./conjugate.ts";
import { normalInverseWishart } from "./pairs/normal-inverse-wishart.ts";
import { checkPrior, type PriorValues } from "./prior-keys.ts";
import type { Wishart } from "./wishart.ts";

/** Multivariate classes that start from one prior, and then each learn alone. */
export function separateBeliefs<Own extends PriorValues>(pair: Pair<Own, unknown>, given?: Own): ClassEstimator {
  return fromClassMoments((classes, _labels, variables) => {
    const { own, notes } = choosePrior(pair, given, classes, variables);
    return { model: classDensities(classes.map((moments) => pair.predictive(pair.update(own, moments)))), notes };
  });
}

/** Bayesian LDA: each class has a mean of its own, and all learn about one covariance. Give it to `bayesClassifier`. */
export function bayesPooledCovariances({ prior }: { readonly prior?: PriorValues } = {}): ClassEstimator {
  const pair = normalInverseWishart();
  if (prior) checkPrior("lda", pair, prior);
  return fromClassMoments(
    (classes, _labels, variables) => {
      const { own, notes } = choosePrior(pair, prior as Wishart | undefined, classes, variables);
      let shared = own;
      const beliefs = classes.map((moments) => {
        shared = pair.update({ ...own, df: shared.df, scale: shared.scale }, moments);
        return shared;
      });
      const { df, scale } = shared;
      return { model: classDensities(beliefs.map((belief) => pair.predictive({ ...belief, df, scale }))), notes };
    },
    { shared: true },
  );
}
