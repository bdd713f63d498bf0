import { normal } from "../../families/normal.ts";
import { studentT } from "../../families/student-t.ts";
import type { Vector } from "../../numeric/matrix.ts";
import { standardNormalQuantile } from "../../numeric/standard-normal.ts";
import { checkSpread, summarizeMoments } from "../../summaries/moments.ts";
import { asMoments } from "../../summaries/summary.ts";
import { credibleInterval } from "../belief.ts";
import type { Pair } from "../conjugate.ts";
import { sdMarginal } from "../marginals.ts";
import { quantityOf } from "../quadrature/quantity.ts";
import type { Wishart } from "../wishart.ts";
import { normalInverseWishart } from "./normal-inverse-wishart.ts";

type Own = { mean: number; kappa: number; shape: number; scale: number };

function toWishart({ mean, kappa, shape, scale }: Own): Wishart {
  return { mean: [mean], kappa, df: 2 * shape, scale: [[2 * scale]] };
}

function fromWishart({ mean, kappa, df, scale }: Wishart): Own {
  return { mean: mean[0], kappa, shape: df / 2, scale: scale[0][0] / 2 };
}

/** The normal with both parameters unknown: sd² ~ inverse-gamma(shape, scale), and mean ~ N(mean, sd² / kappa). */
export function normalInverseGamma(): Pair<Own, { mean: number; sd: number }> {
  // It is the normal-inverse-Wishart of one column.
  const general = normalInverseWishart();
  return {
    kind: "normal-inverse-gamma",
    likelihood: { name: "normal", univariate: true },
    keys: [
      { name: "mean", range: "real", description: "the guess at the mean" },
      { name: "kappa", range: "positive", description: "how many rows that guess is worth" },
      { name: "shape", range: "positive", description: "half the rows that the guess at the variance is worth" },
      { name: "scale", range: "positive", description: "shape times the guess at the variance" },
    ],
    hint: "where sd is fixed, they are mean and sd",
    summarize: summarizeMoments,
    weakPrior(classes, variables, notes) {
      const weak = general.weakPrior(classes, variables, notes);
      return weak && fromWishart(weak);
    },
    prepare(prior, classes, variables) {
      for (const summary of classes) checkSpread(asMoments(summary, 1), variables);
      return prior;
    },
    update: (own, summary) => fromWishart(general.update(toWishart(own), summary)),
    logEvidence: (own, summary) => general.logEvidence(toWishart(own), summary),
    predictive: ({ mean, kappa, shape, scale }) =>
      studentT({ df: 2 * shape, location: mean, scale: Math.sqrt((scale / shape) * (1 + 1 / kappa)) }),
    marginals(own) {
      const marginals = general.marginals(toWishart(own));
      return { mean: marginals["mean[0]"], sd: marginals["sd[0]"] };
    },
    mean: ({ mean, shape, scale }) => ({ mean, sd: sdMarginal(shape, scale).mean }),
    mode: ({ mean, shape, scale }) => ({ mean, sd: Math.sqrt(scale / (shape + 1)) }),
    worth: ({ kappa, shape }, name) => (name === "mean" ? kappa : shape),
    logDensity: ({ mean, kappa, shape, scale }, params) =>
      sdMarginal(shape, scale).logDensity(params.sd) +
      normal.definition.formulas({ mean, sd: params.sd / Math.sqrt(kappa) }).logDensity(params.mean),
    // The quantile is mean + sd (z / √kappa + zₚ), for a standard normal z that is independent of sd.
    quantileInterval({ mean, kappa, shape, scale }, p, level) {
      const [unit, target] = [Math.sqrt(scale / shape), standardNormalQuantile(p)];
      const gap = quantityOf(
        ([z, logSd]: Vector) => -(z ** 2) / 2 - shape * (2 * logSd + Math.expm1(-2 * logSd)),
        [0, 0],
        ([z, logSd]: Vector) => Math.asinh(Math.exp(logSd) * (z / Math.sqrt(kappa) + target)),
      );
      return credibleInterval({ quantile: (share) => mean + unit * Math.sinh(gap.quantile(share)) }, level);
    },
  };
}
