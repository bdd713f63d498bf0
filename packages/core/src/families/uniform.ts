import { constantDataError, outsideEndError } from "../likelihood/refusals.ts";
import { summarizeMoments } from "../summaries/moments.ts";
import { asMoments } from "../summaries/summary.ts";
import { defineFamily, type Family } from "./family.ts";

type Params = { min: number; max: number };

function clamped(share: number): number {
  return Math.min(1, Math.max(0, share));
}

/** p(x) = 1 / (max − min) from min to max. */
export const uniform: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "uniform",
  description: "flat between two ends",
  support: "real",
  parameters: {
    min: { range: "real", role: "location", end: "lower" },
    max: { range: "real", role: "location", end: "upper" },
  },
  conflict: ({ min, max }) => (max > min && max - min < Infinity ? undefined : "max − min must be finite and above 0"),
  formulas: ({ min, max }) => ({
    logDensity: (x) => (x >= min && x <= max ? -Math.log(max - min) : -Infinity),
    cdf: (x) => clamped((x - min) / (max - min)),
    survival: (x) => clamped((max - x) / (max - min)),
    quantile: (p) => (p < 0.5 ? min + p * (max - min) : max - (1 - p) * (max - min)),
    mean: min / 2 + max / 2,
    variance: (max - min) ** 2 / 12,
    draws: (lanes) => lanes.affine(lanes.uniform(), max - min, min),
    vector: (lanes, x) => lanes.confine(lanes.affine(x, 0, -Math.log(max - min)), x, min, max),
  }),
  sufficient: {
    ofValues: true,
    summarize: summarizeMoments,
    // The likelihood (max − min)⁻ᴺ rises as the ends close in, until they touch the extremes.
    maximize(summary, fix, variables) {
      const {
        weight,
        min: [least],
        max: [most],
      } = asMoments(summary, 1);
      const { min = least, max = most } = fix;
      if (least < min || most > max) throw outsideEndError(least < min ? least : most);
      if (min === max) throw constantDataError(min, variables);
      return { params: { min, max }, logLikelihood: -weight * Math.log(max - min) };
    },
  },
});
