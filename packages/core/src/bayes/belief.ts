import type { Summary } from "@densitas/schemas";
import type { Data } from "../data/convert.ts";
import type { Sample } from "../data/sample.ts";
import { type FitOptions, trainingSample } from "../data/training.ts";
import type { Density, Distribution } from "../density/density.ts";
import { checkApplies, type EstimatorParts, type Fit, usableRows } from "../density/estimator.ts";
import { DensitasError } from "../errors.ts";
import type { Interval } from "../inference/profile.ts";

/** What is believed about one number. */
export interface Marginal extends Pick<Distribution, "cdf" | "quantile" | "mean" | "variance"> {
  logDensity(value: number): number;
}

/** Marginals by the name of the parameter; an element of a list is named as in `mean[0]`. */
export type Marginals = Readonly<Record<string, Marginal>>;

/** A distribution over the parameters of a family. A prior and a posterior are both one. */
export interface Belief<Params = object, Model extends Density = Density> {
  /** The name of the distribution, such as "normal-inverse-gamma". */
  readonly kind: string;
  /** Its own parameters. Those of a conjugate posterior can be the next prior. */
  readonly params: Readonly<Record<string, unknown>>;
  /** The belief after seeing these rows, or rows with this summary. */
  update(seen: Summary | Data, options?: FitOptions): Belief<Params, Model>;
  /** log p(rows): their likelihood, averaged over this belief. */
  logEvidence(seen: Summary | Data, options?: FitOptions): number;
  /** The density of a new row: the likelihood, averaged over this belief. */
  predictive(): Model;
  /** Of each parameter that is not fixed, with the others integrated out. */
  marginals(): Marginals;
  /** The mean of the family's parameters; infinite where it diverges. */
  mean(): Params;
  /** Where their joint density is highest. */
  mode(): Params;
  /** The equal-tailed credible interval of the family's quantile at `p`, for a family of one number. */
  quantileInterval?(p: number, level: number): Interval;
}

/** A Bayesian fit. Its model is the posterior's predictive. */
export interface BayesFit<Params = object, Model extends Density = Density> extends Fit<Model> {
  readonly prior: Belief<Params, Model>;
  readonly posterior: Belief<Params, Model>;
  /** log p(rows) under the prior. */
  readonly logEvidence: number;
  /** How much of each estimate comes from the prior, from 0 to 1, by the names of the marginals. */
  priorShares(): Record<string, number>;
}

/** The interval that holds `level` of the belief and leaves the same share out on each side. */
export function credibleInterval({ quantile }: Pick<Marginal, "quantile">, level = 0.95): Interval {
  if (!(level > 0 && level < 1)) {
    throw new DensitasError("out-of-range", `the level of an interval must lie between 0 and 1, not ${level}`);
  }
  return [quantile((1 - level) / 2), quantile((1 + level) / 2)];
}

/** Whether this is a summary of rows, not the rows themselves. */
export function isSummary(seen: Summary | Data): seen is Summary {
  return "kind" in seen;
}

/** The rows of the data that an estimator would be fitted to. */
export function rowsFor(estimator: EstimatorParts, data: Data, options?: FitOptions): Sample {
  const { sample } = usableRows(trainingSample(data, options));
  checkApplies(estimator, sample);
  return sample;
}
