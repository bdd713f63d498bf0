// What the engine and the testkit need beyond the public API. It may change in any release.

export * from "./bayes/multivariate-t.ts";
export * from "./classify/categories.ts";
export * from "./classify/class-model.ts";
export * from "./classify/class-summaries.ts";
export * from "./classify/classifier.ts";
export * from "./classify/column-groups.ts";
export * from "./classify/labels.ts";
export * from "./data/convert.ts";
export * from "./data/missing.ts";
export * from "./data/names.ts";
export * from "./data/sample.ts";
export * from "./data/training.ts";
export * from "./decide/rule.ts";
export * from "./density/estimator.ts";
export * from "./density/product.ts";
export * from "./errors.ts";
export * from "./evaluate/curves.ts";
export * from "./evaluate/metrics.ts";
export * from "./gaussian/multivariate-normal.ts";
export * from "./gaussian/shared-covariance.ts";
export * from "./numeric/arrays.ts";
export * from "./numeric/random.ts";
export * from "./summaries/moments.ts";
export * from "./summaries/summary.ts";
export * from "./wording.ts";
