// What the engine and the testkit need beyond the public API. It may change in any release.

export { blendOf } from "./auto/blend.ts";
export { multivariateT } from "./bayes/multivariate-t.ts";
export { betaGeometric } from "./bayes/predictives/beta-geometric.ts";
export { lomax } from "./bayes/predictives/lomax.ts";
export { plateau } from "./bayes/predictives/plateau.ts";
export { categoryTables } from "./classify/categories.ts";
export { classDensities } from "./classify/class-model.ts";
export { mergeClassSummaries } from "./classify/class-summaries.ts";
export { classifier, mostProbable } from "./classify/classifier.ts";
export { columnGroups } from "./classify/column-groups.ts";
export { type CodedLabels, MAX_CLASSES } from "./classify/labels.ts";
export { checkRegions } from "./classify/novelty.ts";
export { savedSummaries } from "./classify/saved-summaries.ts";
export { toColumn, toSample } from "./data/convert.ts";
export { joinSamples } from "./data/join.ts";
export { nameFinder, withoutClosingZero } from "./data/names.ts";
export { errorAt, filterRows, rowsWhere, selectColumns, selectRows, totalWeight, variablesOf } from "./data/sample.ts";
export { cellWeights, exactTallyOf, type Tally, tallyOf, tallyQuantiles, tallySample } from "./data/tally.ts";
export { MAX_DIMENSION, noRowsError, skippedRowsNotes, trainingSample, weightedRows } from "./data/training.ts";
export { logRatios } from "./decide/rule.ts";
export { falsePositiveThreshold } from "./decide/threshold.ts";
export { checkApplies, usableRows } from "./density/estimator.ts";
export { withVariables } from "./density/named.ts";
export { product } from "./density/product.ts";
export { transformed } from "./density/transformed.ts";
export { inContext, optionError } from "./errors.ts";
export {
  cutFolds,
  type FoldScore,
  type Folds,
  type HeldOut,
  joinHeldOut,
  type LabelledFold,
  overFolds,
  predictFold,
  scoreFold,
} from "./evaluate/cross-validation.ts";
export { evaluatePredictions, predictionSums } from "./evaluate/metrics.ts";
export { RANGES } from "./families/parameters.ts";
export { checkSupport, SUPPORTS } from "./families/support.ts";
export { gaussian } from "./gaussian/multivariate-normal.ts";
export { sharedCovariance } from "./gaussian/shared-covariance.ts";
export { histogramDensity } from "./histogram/density.ts";
export { sharedBins } from "./histogram/shared-bins.ts";
export { isTestable, tiesMatter } from "./inference/cells.ts";
export type { Distances } from "./inference/distances.ts";
export { curveQuantile, heightAt, sampleCdf } from "./inference/empirical.ts";
export { isCostly, isSettled, trialOutcome } from "./inference/goodness.ts";
export { orderInterval } from "./inference/order-interval.ts";
export { gridStep, roundedLogLikelihood } from "./inference/rounding.ts";
export { type Design, playBatch } from "./inference/rounds.ts";
export { thinnedInRuns } from "./inference/thin.ts";
export { prepareTrial, type Subject, type Trial } from "./inference/trial.ts";
export { sampleUncertainty, summaryUncertainty } from "./inference/uncertainty.ts";
export { likelihoodOf } from "./likelihood/likelihood.ts";
export { constantDataError, unlessRefused } from "./likelihood/refusals.ts";
export { gaussianMixture } from "./mixture/gaussian-mixture.ts";
export { neighborsDensity } from "./neighbors/density.ts";
export { neighborVote } from "./neighbors/vote.ts";
export { dot, gather, others, range, sum } from "./numeric/arrays.ts";
export { multiply, whiten } from "./numeric/matrix.ts";
export { once } from "./once.ts";
export { loadParzen } from "./parzen/density.ts";
export { parzenWarped } from "./parzen/tuned/joint/warped.ts";
export { parzenLayers } from "./parzen/tuned/one-variable/layers.ts";
export { defaultDraws } from "./rarity/rarity.ts";
export { sortedJson } from "./sorted-json.ts";
export { mergeMoments } from "./summaries/moments.ts";
export { asCounts, asIncomplete, asLogs, EMPTY_SUMMARY, isEmpty } from "./summaries/summary.ts";
export { massOf } from "./theory/line.ts";
export { counted, grouped, listed, quoted } from "./wording.ts";
