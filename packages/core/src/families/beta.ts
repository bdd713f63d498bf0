import { constantDataError } from "../likelihood/refusals.ts";
import { deviance } from "../numeric/gaps.ts";
import { logBetaTail } from "../numeric/incomplete.ts";
import { invertLogTail, solveIncreasing } from "../numeric/roots.ts";
import { betaKernel, digammaGap, logBeta } from "../numeric/special.ts";
import { standardNormalQuantile } from "../numeric/standard-normal.ts";
import { arithmeticMean, summarizeLogs } from "../summaries/logs.ts";
import { asLogs, partOf } from "../summaries/summary.ts";
import { type Formulas, fromLogTail } from "./definition.ts";
import { defineFamily, type Family } from "./family.ts";

type Params = { alpha: number; beta: number };

/** The mean of x or of 1 − x, and how far its log lies above the mean log. */
type Side = { mean: number; gap: number };

function formulas({ alpha, beta }: Params): Formulas {
  const [kernel, logTail] = [betaKernel(alpha, beta), logBetaTail(alpha, beta)];
  const constant = -logBeta(alpha, beta);
  const total = alpha + beta;
  const plain = Math.min(alpha, beta) < 100;
  const power = (exponent: number, log: number): number => (exponent === 1 ? 0 : (exponent - 1) * log);
  const quantile = (p: number): number => {
    // The log of the odds x / (1 − x) is roughly normal.
    const spread = Math.min(3, Math.sqrt(1 / alpha + 1 / beta));
    const odds = invertLogTail(
      (odds, upper) => logTail(odds / (1 + odds), 1 / (1 + odds), upper),
      (odds) => kernel(odds / (1 + odds), 1 / (1 + odds)),
      p,
      false,
      (alpha / beta) * Math.exp(spread * standardNormalQuantile(p) + (1 / (beta + 0.1) - 1 / (alpha + 0.1)) / 3),
    );
    return odds > 1 ? 1 - 1 / (1 + odds) : odds / (1 + odds);
  };
  return {
    logDensity(x) {
      if (!(x >= 0 && x <= 1)) return -Infinity;
      if (plain || x === 0 || x === 1) return constant + power(alpha, Math.log(x)) + power(beta, Math.log1p(-x));
      return kernel(x, 1 - x) - Math.log(x * (1 - x));
    },
    ...fromLogTail((x, upper) => logTail(x, 1 - x, upper)),
    quantile,
    mean: alpha / total,
    variance: ((alpha / total) * (beta / total)) / (total + 1),
    draws(lanes) {
      // Gamma draws of a small shape underflow, and their logs do not.
      const odds =
        Math.min(alpha, beta) < 1
          ? lanes.exp(lanes.combine(lanes.logGamma(beta), 1, lanes.logGamma(alpha), -1, 0))
          : lanes.multiply(lanes.gamma(beta), lanes.reciprocal(lanes.gamma(alpha), 0));
      return lanes.reciprocal(odds, 1);
    },
    vector: plain
      ? (lanes, x) => lanes.combine(lanes.log(x), alpha - 1, lanes.log1p(lanes.affine(x, -1, 0)), beta - 1, constant)
      : undefined,
  };
}

/** Solves ψ(own) − ψ(own + other) = the mean log of one side, with the other parameter known. */
function bestGiven(other: number, { mean, gap }: Side, opposite: Side): number {
  const guess = (other * mean) / opposite.mean;
  const logMean = mean < 0.5 ? Math.log(mean) : Math.log1p(-opposite.mean);
  const excess = (step: number): number => {
    const own = guess * Math.exp(step);
    return gap - logMean - Math.log1p(other / own) - digammaGap(own) + digammaGap(own + other);
  };
  return guess * Math.exp(solveIncreasing(excess, 0, 0.1));
}

/** For each total alpha + beta the best split is one root, and the best total is another. No term cancels. */
function bestPair(x: Side, y: Side): Params {
  const split = (total: number, tilt: number): Params => {
    const tilted = x.mean * Math.exp(tilt);
    return { alpha: (total * tilted) / (tilted + y.mean), beta: (total * y.mean) / (tilted + y.mean) };
  };
  const bestSplit = (total: number): Params => {
    const excess = (tilt: number): number => {
      const { alpha, beta } = split(total, tilt);
      return tilt + x.gap - y.gap - digammaGap(alpha) + digammaGap(beta);
    };
    return split(total, solveIncreasing(excess, 0, 0.1));
  };
  const guess = 0.5 / (x.mean * x.gap + y.mean * y.gap);
  const excess = (step: number): number => {
    const total = guess * Math.exp(step);
    const { alpha, beta } = bestSplit(total);
    const misfit = deviance(alpha, total * x.mean) + deviance(beta, total * y.mean);
    return misfit + alpha * (x.gap - digammaGap(alpha)) + beta * (y.gap - digammaGap(beta)) + total * digammaGap(total);
  };
  return bestSplit(guess * Math.exp(solveIncreasing(excess, 0, 0.1, 1e-13)));
}

/** p(x) = xᵃˡᵖʰᵃ⁻¹ (1 − x)ᵇᵉᵗᵃ⁻¹ / B(alpha, beta) between 0 and 1. */
export const beta: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "beta",
  description: "proportions between 0 and 1",
  support: "unit",
  parameters: { alpha: { range: "positive", role: "shape" }, beta: { range: "positive", role: "shape" } },
  formulas,
  sufficient: {
    ofValues: true,
    summarize: (sample) => ({
      kind: "parts",
      parts: [
        { name: "values", summary: summarizeLogs(sample) },
        { name: "complements", summary: summarizeLogs(sample, { complement: true }) },
      ],
    }),
    maximize(summary, fix, variables) {
      const sides = ["values", "complements"].map((name) => asLogs(partOf(summary, name)));
      const [x, y] = sides.map((logs) => ({ mean: arithmeticMean(logs), gap: logs.gap }));
      const { weight, min, max } = sides[0];
      let params: Params;
      if (fix.alpha !== undefined) params = { alpha: fix.alpha, beta: fix.beta ?? bestGiven(fix.alpha, y, x) };
      else if (fix.beta !== undefined) params = { alpha: bestGiven(fix.beta, x, y), beta: fix.beta };
      else if (min === max) throw constantDataError(min, variables);
      else params = bestPair(x, y);
      const atMean = betaKernel(params.alpha, params.beta)(x.mean, y.mean) - Math.log(x.mean * y.mean);
      return { params, logLikelihood: weight * (atMean - (params.alpha - 1) * x.gap - (params.beta - 1) * y.gap) };
    },
  },
});
