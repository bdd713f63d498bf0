import type { GoodnessOfFit } from "@densitas/schemas";
import type { Data } from "../data/convert.ts";
import type { Sample } from "../data/sample.ts";
import { tallyOf } from "../data/tally.ts";
import type { FitOptions } from "../data/training.ts";
import type { Estimator } from "../density/estimator.ts";
import { DensitasError } from "../errors.ts";
import { chiSquared, isTestable } from "./cells.ts";
import type { Distances } from "./distances.ts";
import { censoredMethod } from "./empirical.ts";
import { BATCH, playBatch } from "./rounds.ts";
import { oneColumn } from "./rows.ts";
import { prepareTrial, type Subject, type Trial } from "./trial.ts";

/**
 * A p-value is settled once `enough` rounds lie beyond the data (Besag and Clifford's rule), or none has in `least`.
 * No bootstrap plays more than `most`. Censored rows and models of many parameters are costly to refit.
 */
const EFFORT = { cheap: { enough: 50, least: 200, most: 1000 }, costly: { enough: 12, least: 120, most: 200 } };

/** Whether each refit takes a search of some length. */
export function isCostly({ parameterCount }: Subject, { design }: Trial): boolean {
  return parameterCount > 2 || design.kind === "censored";
}

function beyond({ observed }: Trial, rounds: readonly Distances[], key: keyof Distances): number {
  return rounds.filter((round) => round[key] >= observed[key] * (1 - 1e-9)).length;
}

/** Whether the batches so far are enough. */
export function isSettled(subject: Subject, trial: Trial, batches: readonly Distances[][]): boolean {
  const { enough, least, most } = EFFORT[isCostly(subject, trial) ? "costly" : "cheap"];
  const rounds = batches.flat();
  const settled = (count: number): boolean =>
    (count >= enough && batches.length > 1) || (count === 0 && rounds.length >= least);
  return (
    batches.length * BATCH >= most || (settled(beyond(trial, rounds, "ks")) && settled(beyond(trial, rounds, "ad")))
  );
}

function methodOf({ model }: Subject, { design }: Trial, sample: Sample): GoodnessOfFit["method"] {
  if (design.kind === "censored") return censoredMethod(sample);
  if (design.kind === "rows") return "values";
  return model.discrete ? "counts" : "rounded";
}

/** The outcome of a trial. Undefined where too few refits succeeded to give a p-value. */
export function trialOutcome(
  subject: Subject,
  trial: Trial,
  sample: Sample,
  batches: readonly Distances[][],
): GoodnessOfFit | undefined {
  const { statistics, design, subsample } = trial;
  const rounds = batches.flat();
  const [ks, ad] = (["ks", "ad"] as const).map((key) => ({
    statistic: statistics[key],
    pValue: (beyond(trial, rounds, key) + 1) / (rounds.length + 1),
  }));
  if (rounds.length < BATCH || Number.isNaN(trial.observed.ks + trial.observed.ad)) return undefined;
  const { model, parameterCount } = subject;
  const pearson = model.discrete ? chiSquared(tallyOf(sample), model, parameterCount) : undefined;
  const least = Math.min(ks.pValue, ad.pValue, pearson?.pValue ?? 1);
  const scaled = design.kind === "rows" && design.size < Math.round(tallyOf(sample).total);
  return {
    verdict: least < 0.01 ? "misfit" : least < 0.05 ? "doubtful" : "fits",
    largestGap: trial.gap,
    ks,
    ad: design.kind === "censored" ? undefined : ad,
    chiSquared: pearson,
    method: methodOf(subject, trial, sample),
    rounds: rounds.length,
    drawn: scaled ? design.size : undefined,
    subsample,
  };
}

/**
 * Fits a model of one variable and tests it. The p-values come from a seeded bootstrap that refits in every round, so
 * they allow for the fitted parameters. Undefined where the data has too few distinct values to test.
 */
export function goodnessOfFit(
  estimator: Estimator,
  data: Data,
  { seed = 1, ...options }: FitOptions & { readonly seed?: number } = {},
): GoodnessOfFit | undefined {
  const sample = oneColumn(data, options);
  const { model, parameterCount } = estimator.fit(sample);
  if (!isTestable(model) || parameterCount === undefined) {
    throw new DensitasError(
      "unsupported",
      `${estimator.name} has no test of fit: that needs a parametric model of one variable`,
    );
  }
  const subject = { estimator, model, parameterCount };
  const trial = prepareTrial(subject, sample, seed);
  if (!trial) return undefined;
  const batches: Distances[][] = [];
  while (!isSettled(subject, trial, batches))
    batches.push(playBatch(estimator, model, trial.design, seed, batches.length));
  return trialOutcome(subject, trial, sample, batches);
}
