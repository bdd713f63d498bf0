import { constantDataError } from "../likelihood/refusals.ts";
import { logRatio } from "../numeric/gaps.ts";
import { logGammaTail } from "../numeric/incomplete.ts";
import { invertLogTail, solveIncreasing } from "../numeric/roots.ts";
import { digammaGap, gammaKernel, logGamma } from "../numeric/special.ts";
import { standardNormalQuantile } from "../numeric/standard-normal.ts";
import { arithmeticMean, summarizeLogs } from "../summaries/logs.ts";
import { asLogs } from "../summaries/summary.ts";
import { type Formulas, fromLogTail } from "./definition.ts";
import { defineFamily, type Family } from "./family.ts";

type Params = { shape: number; rate: number };

function formulas({ shape, rate }: Params): Formulas {
  const [kernel, logTail] = [gammaKernel(shape), logGammaTail(shape)];
  const logGammaOfShape = logGamma(shape);
  const constant = shape * Math.log(rate) - logGammaOfShape;
  // The plain formula loses about 1e-15 × shape.
  const plain = shape < 100;
  return {
    logDensity(x) {
      if (x <= 0) return x < 0 || shape > 1 ? -Infinity : shape < 1 ? Infinity : constant;
      return plain ? constant + (shape - 1) * Math.log(x) - rate * x : kernel(rate * x) - Math.log(x);
    },
    ...fromLogTail((x, upper) => logTail(rate * x, upper)),
    quantile(p) {
      // The cube root is nearly normal (Wilson and Hilferty); near 0 the cdf is nearly a power.
      const root = 1 - 1 / (9 * shape) + standardNormalQuantile(p) / (3 * Math.sqrt(shape));
      const power = Math.exp((Math.log(p * shape) + logGammaOfShape) / shape);
      return invertLogTail(logTail, kernel, p, false, Math.max(shape * root * root * root, power)) / rate;
    },
    mean: shape / rate,
    variance: shape / rate / rate,
    draws: (lanes) => lanes.affine(lanes.gamma(shape), 1 / rate, 0),
    vector: plain ? (lanes, x) => lanes.combine(lanes.log(x), shape - 1, x, -rate, constant) : undefined,
  };
}

/** The shape at which log shape − ψ(shape) = gap; with a known rate, at which ψ(shape) is the mean of log(rate x). */
function bestShape(gap: number, scaledMean?: number): number {
  const guess = scaledMean ?? (3 + Math.sqrt(9 + 12 * gap)) / (12 * gap);
  const excess = (step: number): number => {
    const shape = guess * Math.exp(step);
    return gap - digammaGap(shape) + (scaledMean === undefined ? 0 : logRatio(shape, scaledMean));
  };
  return guess * Math.exp(solveIncreasing(excess, 0, 0.1));
}

/** p(x) = rateˢʰᵃᵖᵉ xˢʰᵃᵖᵉ⁻¹ exp(−rate x) / Γ(shape) for x > 0. */
export const gamma: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "gamma",
  description: "positive and skewed, a sum of waits",
  support: "positive",
  parameters: { shape: { range: "positive", role: "shape" }, rate: { range: "positive", role: "rate" } },
  formulas,
  sufficient: {
    ofValues: true,
    summarize: summarizeLogs,
    maximize(summary, fix, variables) {
      const logs = asLogs(summary);
      const { weight, gap, min, max } = logs;
      if (min === max && fix.shape === undefined && fix.rate === undefined) throw constantDataError(min, variables);
      const mean = arithmeticMean(logs);
      const shape = fix.shape ?? bestShape(gap, fix.rate && fix.rate * mean);
      const { rate = shape / mean } = fix;
      // The mean log density is that at the mean, less (shape − 1) gap.
      const atMean = gammaKernel(shape)(fix.rate === undefined ? shape : rate * mean) - Math.log(mean);
      return { params: { shape, rate }, logLikelihood: weight * (atMean - (shape - 1) * gap) };
    },
  },
});
