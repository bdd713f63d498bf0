import { constantDataError } from "../likelihood/refusals.ts";
import { logComplement } from "../numeric/gaps.ts";
import { meanOf, summarizeMoments } from "../summaries/moments.ts";
import { asMoments } from "../summaries/summary.ts";
import { defineFamily, type Family } from "./family.ts";

type Params = { rate: number };

/** p(x) = rate exp(−rate x) for x ≥ 0. */
export const exponential: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "exponential",
  description: "waits between events at a steady rate",
  support: "nonnegative",
  parameters: { rate: { range: "positive", role: "rate" } },
  formulas({ rate }) {
    const logRate = Math.log(rate);
    const logSurvival = (x: number): number => (x <= 0 ? 0 : -rate * x);
    return {
      logDensity: (x) => (x >= 0 ? logRate - rate * x : -Infinity),
      cdf: (x) => 0 - Math.expm1(logSurvival(x)),
      survival: (x) => Math.exp(logSurvival(x)),
      logCdf: (x) => logComplement(logSurvival(x)),
      logSurvival,
      quantile: (p) => -Math.log1p(-p) / rate,
      mean: 1 / rate,
      variance: 1 / rate ** 2,
      draws: (lanes) => lanes.affine(lanes.exponential(), 1 / rate, 0),
      vector: (lanes, x) => lanes.confine(lanes.affine(x, -rate, logRate), x, 0, Infinity),
    };
  },
  sufficient: {
    ofValues: true,
    summarize: summarizeMoments,
    maximize(summary, fix, variables) {
      const moments = asMoments(summary, 1);
      const [mean] = meanOf(moments);
      if (fix.rate === undefined && moments.max[0] === 0) throw constantDataError(0, variables);
      const { rate = 1 / mean } = fix;
      return { params: { rate }, logLikelihood: moments.weight * (Math.log(rate) - rate * mean) };
    },
  },
});
