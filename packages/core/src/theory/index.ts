export { bayesError } from "./bayes-error.ts";
export { type DecisionRegions, decisionRegions } from "./boundaries.ts";
export { bhattacharyyaBound, chernoffBound, type ErrorBound } from "./bounds.ts";
export { type KnownOptions, knownClassifier } from "./known.ts";
export { type NeymanPearson, neymanPearson } from "./neyman-pearson.ts";
