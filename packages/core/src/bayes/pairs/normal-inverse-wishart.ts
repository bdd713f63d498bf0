import type { Summary } from "@densitas/schemas";
import { DensitasError } from "../../errors.ts";
import { studentT } from "../../families/student-t.ts";
import { checkedWhitening } from "../../gaussian/multivariate-normal.ts";
import { others, range, sum } from "../../numeric/arrays.ts";
import { type Matrix, scaled, type Vector, type Whitening, whiten } from "../../numeric/matrix.ts";
import { checkSpread, summarizeMoments } from "../../summaries/moments.ts";
import { asMoments } from "../../summaries/summary.ts";
import { counted } from "../../wording.ts";
import type { Pair } from "../conjugate.ts";
import { sdMarginal } from "../marginals.ts";
import { logRising, type MultivariateT, multivariateT } from "../multivariate-t.ts";
import { priorError } from "../prior-keys.ts";
import { weakWishart } from "../weak-wishart.ts";
import { rankOf, updateWishart, type Wishart, wishartPredictive } from "../wishart.ts";

/** Checks the mean and the matrix of a prior, and that they are for as many columns as the rows have. */
export function checkShape(mean: Vector, name: string, matrix: Matrix, summary: Summary): void {
  const { length } = asMoments(summary).origin;
  if (mean.length !== length) {
    throw priorError(
      `the prior's mean has ${counted(mean.length, "number")}, but the data has ${counted(length, "column")}`,
    );
  }
  try {
    checkedWhitening({ mean, covariance: matrix }, []);
  } catch (error) {
    if (!(error instanceof DensitasError)) throw error;
    throw priorError(error.message.replace("the covariance", `the prior's ${name}`));
  }
}

function whitened(scale: Matrix, ignored?: readonly number[]): Whitening {
  const whitening = whiten(scale, ignored);
  if (whitening) return whitening;
  const message =
    "the posterior's scale matrix is singular to rounding: the prior's scale is far too small for the data";
  throw new DensitasError("no-estimate", message, { option: "prior" });
}

function predictive(own: Wishart): MultivariateT {
  const params = wishartPredictive(own);
  return multivariateT(params, own.ignored, whitened(params.scale, own.ignored));
}

/** The multivariate normal with unknown mean and covariance. */
export function normalInverseWishart(): Pair<Wishart, { mean: Vector; covariance: Matrix }> {
  return {
    kind: "normal-inverse-wishart",
    likelihood: { name: "multivariate-normal" },
    keys: [
      { name: "mean", range: "vector", description: "the guess at the mean" },
      { name: "kappa", range: "positive", description: "how many rows that guess is worth" },
      { name: "df", range: "positive", description: "how many rows the guess at the covariance is worth" },
      { name: "scale", range: "matrix", description: "the scatter matrix of those rows" },
    ],
    summarize: summarizeMoments,
    weakPrior: weakWishart,
    prepare(prior, classes, variables) {
      checkShape(prior.mean, "scale", prior.scale, classes[0]);
      for (const summary of classes) checkSpread(asMoments(summary), variables);
      const least = prior.mean.length - 1;
      if (prior.df <= least) throw priorError(`the prior's df must be above ${least}, the number of columns less one`);
      return prior;
    },
    update: (own, summary) => updateWishart(own, asMoments(summary, own.mean.length)),
    // π^(−nd/2) (κ / κₙ)^(d/2) × Γ_d(νₙ / 2) / Γ_d(ν / 2) × |Λ|^(ν/2) / |Λₙ|^(νₙ/2)
    logEvidence(own, summary) {
      const moments = asMoments(summary, own.mean.length);
      const [rank, half] = [rankOf(own), moments.weight / 2];
      const [before, after] = [own, updateWishart(own, moments)].map(
        ({ scale }) => whitened(scale, own.ignored).logDeterminant,
      );
      const gammas = sum(range(rank).map((index) => logRising((own.df - index) / 2, half)));
      const constants = rank * (half * Math.log(Math.PI) + Math.log1p(moments.weight / own.kappa) / 2);
      return gammas - constants + (own.df / 2) * (before - after) - half * after;
    },
    predictive,
    marginals(own) {
      const { mean, kappa, scale, ignored = [] } = own;
      const df = own.df - rankOf(own) + 1;
      const kept = others(mean.length, ignored);
      return Object.fromEntries([
        ...kept.map((at) => [
          `mean[${at}]`,
          studentT({ df, location: mean[at], scale: Math.sqrt(scale[at][at] / kappa / df) }),
        ]),
        ...kept.map((at) => [`sd[${at}]`, sdMarginal(df / 2, scale[at][at] / 2)]),
      ]);
    },
    mean: (own) => ({ mean: own.mean, covariance: scaled(own.scale, 1 / Math.max(0, own.df - rankOf(own) - 1)) }),
    mode: (own) => ({ mean: own.mean, covariance: scaled(own.scale, 1 / (own.df + rankOf(own) + 2)) }),
    worth: (own, name) => (name.startsWith("mean") ? own.kappa : own.df - rankOf(own) + 1),
  };
}
