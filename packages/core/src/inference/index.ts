// What the engine needs for its report on a fit.
export { isTestable, tiesMatter } from "./cells.ts";
export type { Distances } from "./distances.ts";
export { curveQuantile, heightAt, sampleCdf } from "./empirical.ts";
export { isCostly, isSettled, judged } from "./goodness.ts";
export { orderInterval } from "./order-interval.ts";
export { gridStep, roundedLogLikelihood } from "./rounding.ts";
export { type Design, playBatch } from "./rounds.ts";
export { cellWeights, type Tally, tallyOf, tallyQuantiles } from "./tally.ts";
export { thinnedInRuns } from "./thin.ts";
export { prepareTrial, type Subject, type Trial } from "./trial.ts";
export { sampleUncertainty, summaryUncertainty } from "./uncertainty.ts";
