import { logExtremeTail } from "../numeric/gaps.ts";
import { fitMinimum } from "./extreme-value.ts";
import { defineFamily, type Family } from "./family.ts";

type Params = { location: number; scale: number };

const EULER = 0.5772156649015329;

/** The law of maxima: P(X ≤ x) = exp(−exp(−(x − location) / scale)). */
export const gumbel: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "gumbel",
  description: "maxima, such as the highest flood of each year",
  support: "real",
  parameters: { location: { range: "real", role: "location" }, scale: { range: "positive", role: "scale" } },
  formulas({ location, scale }) {
    const logScale = Math.log(scale);
    const depth = (x: number): number => (location - x) / scale;
    return {
      logDensity: (x) => Math.min(depth(x), 1000) - Math.exp(depth(x)) - logScale,
      cdf: (x) => Math.exp(-Math.exp(depth(x))),
      survival: (x) => -Math.expm1(-Math.exp(depth(x))),
      logCdf: (x) => 0 - Math.exp(depth(x)),
      logSurvival: (x) => logExtremeTail(depth(x)),
      quantile: (p) => location - scale * Math.log(-Math.log(p)),
      mean: location + EULER * scale,
      variance: (Math.PI * scale) ** 2 / 6,
      draws: (lanes) => lanes.affine(lanes.log(lanes.exponential()), -scale, location),
      vector(lanes, x) {
        const depths = lanes.centred(x, location, -1 / scale);
        return lanes.combine(depths, 1, lanes.exp(depths), -1, -logScale);
      },
    };
  },
  fit(sample, fix) {
    if (sample.upper || fix.location !== undefined) return undefined;
    const { location, rate, logLikelihood } = fitMinimum(sample, -1, fix.scale && 1 / fix.scale);
    return { params: { location: -location, scale: fix.scale ?? 1 / rate }, logLikelihood };
  },
});
