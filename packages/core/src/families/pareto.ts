import { constantDataError, outsideEndError } from "../likelihood/refusals.ts";
import { logComplement, logRatio } from "../numeric/gaps.ts";
import { summarizeLogs } from "../summaries/logs.ts";
import { asLogs } from "../summaries/summary.ts";
import { defineFamily, type Family } from "./family.ts";

type Params = { scale: number; shape: number };

/** P(X > x) = (scale / x)ˢʰᵃᵖᵉ for x ≥ scale. */
export const pareto: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "pareto",
  description: "a power law above a threshold",
  support: "positive",
  parameters: {
    scale: { range: "positive", role: "scale", end: "lower" },
    shape: { range: "positive", role: "shape" },
  },
  formulas({ scale, shape }) {
    const constant = logRatio(shape, scale);
    const logSurvival = (x: number): number => (x <= scale ? 0 : -shape * logRatio(x, scale));
    return {
      logDensity: (x) => (x >= scale ? constant - (shape + 1) * logRatio(x, scale) : -Infinity),
      cdf: (x) => 0 - Math.expm1(logSurvival(x)),
      survival: (x) => Math.exp(logSurvival(x)),
      logCdf: (x) => logComplement(logSurvival(x)),
      logSurvival,
      quantile: (p) => scale * Math.exp(-Math.log1p(-p) / shape),
      mean: shape > 1 ? (scale * shape) / (shape - 1) : Infinity,
      variance: shape > 2 ? ((scale / (shape - 1)) ** 2 * shape) / (shape - 2) : Infinity,
      draws: (lanes) => lanes.affine(lanes.exp(lanes.affine(lanes.exponential(), 1 / shape, 0)), scale, 0),
      vector(lanes, x) {
        const logs = lanes.log1p(lanes.centred(x, scale, 1 / scale));
        return lanes.confine(lanes.affine(logs, -shape - 1, constant), x, scale, Infinity);
      },
    };
  },
  sufficient: {
    ofValues: true,
    summarize: summarizeLogs,
    // The likelihood rises with the scale, until that touches the least value.
    maximize(summary, fix, variables) {
      const { weight, origin, offset, min, max } = asLogs(summary);
      const { scale = min } = fix;
      if (scale > min) throw outsideEndError(min);
      if (fix.shape === undefined && scale === max) throw constantDataError(max, variables);
      const meanLog = logRatio(origin, scale) + offset;
      const { shape = 1 / meanLog } = fix;
      return { params: { scale, shape }, logLikelihood: weight * (logRatio(shape, scale) - (shape + 1) * meanLog) };
    },
  },
});
