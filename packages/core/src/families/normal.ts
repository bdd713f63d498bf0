import { normalClasses } from "../gaussian/normal-classes.ts";
import { diagonalNormalScorer } from "../gaussian/scorers.ts";
import { constantDataError } from "../likelihood/refusals.ts";
import {
  LOG_ROOT_TWO_PI,
  standardNormalCdf,
  standardNormalLogCdf,
  standardNormalQuantile,
} from "../numeric/standard-normal.ts";
import { checkSpread, summarizeMoments } from "../summaries/moments.ts";
import { asMoments } from "../summaries/summary.ts";
import { defineFamily, type Family } from "./family.ts";

type Params = { mean: number; sd: number };

/** p(x) = exp(−((x − mean) / sd)² / 2) / (sd √(2π)) */
export const normal: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "normal",
  description: "symmetric, with light tails",
  support: "real",
  parameters: { mean: { range: "real", role: "location" }, sd: { range: "positive", role: "scale" } },
  formulas: ({ mean, sd }) => ({
    logDensity: (x) => -(((x - mean) / sd) ** 2) / 2 - Math.log(sd) - LOG_ROOT_TWO_PI,
    cdf: (x) => standardNormalCdf((x - mean) / sd),
    survival: (x) => standardNormalCdf((mean - x) / sd),
    logCdf: (x) => standardNormalLogCdf((x - mean) / sd),
    logSurvival: (x) => standardNormalLogCdf((mean - x) / sd),
    quantile: (p) => mean + sd * standardNormalQuantile(p),
    mean,
    variance: sd ** 2,
    draws: (lanes) => lanes.affine(lanes.normal(), sd, mean),
    vector(lanes, x) {
      const z = lanes.centred(x, mean, 1 / sd);
      return lanes.affine(lanes.multiply(z, z), -0.5, -Math.log(sd) - LOG_ROOT_TWO_PI);
    },
    scorer: diagonalNormalScorer([{ mean, sd }]),
  }),
  sufficient: {
    ofValues: true,
    summarize: summarizeMoments,
    maximize(summary, fix, variables) {
      const moments = asMoments(summary, 1);
      checkSpread(moments, variables);
      const {
        weight,
        origin: [origin],
        offset: [offset],
        scatter: [[scatter]],
      } = moments;
      const mean = fix.mean ?? origin + offset;
      const meanSquare = scatter / weight + (fix.mean === undefined ? 0 : (origin - mean + offset) ** 2);
      const sd = fix.sd ?? Math.sqrt(meanSquare);
      if (sd === 0) throw constantDataError(origin, variables);
      return {
        params: { mean, sd },
        logLikelihood: -weight * (meanSquare / sd ** 2 / 2 + Math.log(sd) + LOG_ROOT_TWO_PI),
      };
    },
  },
  classes: () => normalClasses(normal),
});
