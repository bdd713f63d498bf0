export { type BayesEstimator, type BayesOptions, bayes } from "./bayes.ts";
export { type BayesFit, type Belief, credibleInterval, type Marginal } from "./belief.ts";
export { bayesPooledCovariances } from "./gaussian-classes.ts";
export type { PriorForm, PriorKey } from "./prior-keys.ts";
