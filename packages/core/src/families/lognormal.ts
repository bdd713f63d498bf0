import { constantDataError } from "../likelihood/refusals.ts";
import { logRatio } from "../numeric/gaps.ts";
import {
  LOG_ROOT_TWO_PI,
  standardNormalCdf,
  standardNormalLogCdf,
  standardNormalQuantile,
} from "../numeric/standard-normal.ts";
import { summarizeLogs } from "../summaries/logs.ts";
import { asLogs } from "../summaries/summary.ts";
import { defineFamily, type Family } from "./family.ts";

type Params = { meanlog: number; sdlog: number };

/** log x is normal: p(x) = exp(−((log x − meanlog) / sdlog)² / 2) / (x sdlog √(2π)) for x > 0. */
export const lognormal: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "lognormal",
  description: "positive, a product of many small effects",
  support: "positive",
  parameters: { meanlog: { range: "real", role: "log-scale" }, sdlog: { range: "positive", role: "shape" } },
  formulas({ meanlog, sdlog }) {
    const constant = -Math.log(sdlog) - LOG_ROOT_TWO_PI;
    const median = Math.exp(meanlog);
    // The log of a ratio keeps the digits that a narrow distribution needs.
    const narrow = sdlog < 1e-4 && Math.abs(meanlog) < 700;
    const z = (x: number): number =>
      x <= 0 ? -Infinity : (narrow ? logRatio(x, median) : Math.log(x) - meanlog) / sdlog;
    return {
      logDensity: (x) => (x > 0 ? constant - z(x) ** 2 / 2 - Math.log(x) : -Infinity),
      cdf: (x) => standardNormalCdf(z(x)),
      survival: (x) => standardNormalCdf(-z(x)),
      logCdf: (x) => standardNormalLogCdf(z(x)),
      logSurvival: (x) => standardNormalLogCdf(-z(x)),
      quantile: (p) => Math.exp(meanlog + sdlog * standardNormalQuantile(p)),
      mean: Math.exp(meanlog + sdlog ** 2 / 2),
      variance: Math.expm1(sdlog ** 2) * Math.exp(2 * meanlog + sdlog ** 2),
      draws: (lanes) => lanes.exp(lanes.affine(lanes.normal(), sdlog, meanlog)),
      vector: narrow
        ? undefined
        : (lanes, x) => {
            const logs = lanes.log(x);
            const scores = lanes.centred(logs, meanlog, 1 / sdlog);
            return lanes.combine(lanes.multiply(scores, scores), -0.5, logs, -1, constant);
          },
    };
  },
  sufficient: {
    ofValues: true,
    summarize: (sample) => summarizeLogs(sample, { scatter: true }),
    maximize(summary, fix, variables) {
      const { weight, origin, offset, scatter = 0, min } = asLogs(summary, "with-scatter");
      const mean = Math.log(origin) + offset;
      const meanlog = fix.meanlog ?? mean;
      const meanSquare = scatter / weight + (mean - meanlog) ** 2;
      const sdlog = fix.sdlog ?? Math.sqrt(meanSquare);
      if (sdlog === 0) throw constantDataError(min, variables);
      const logLikelihood = -weight * (meanSquare / sdlog ** 2 / 2 + Math.log(sdlog) + LOG_ROOT_TWO_PI + mean);
      return { params: { meanlog, sdlog }, logLikelihood };
    },
  },
});
