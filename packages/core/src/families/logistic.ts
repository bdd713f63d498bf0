import { totalWeight } from "../data/sample.ts";
import { softPlus } from "../numeric/gaps.ts";
import { meanOf, summarizeMoments } from "../summaries/moments.ts";
import { laneSums } from "../vector/lanes.ts";
import { defineFamily, type Family } from "./family.ts";

type Params = { location: number; scale: number };

/** P(X ≤ x) = 1 / (1 + exp(−(x − location) / scale)) */
export const logistic: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "logistic",
  description: "symmetric, with tails a little heavier than normal",
  support: "real",
  parameters: { location: { range: "real", role: "location" }, scale: { range: "positive", role: "scale" } },
  formulas({ location, scale }) {
    const logScale = Math.log(scale);
    return {
      logDensity(x) {
        const distance = Math.abs(x - location) / scale;
        return -distance - 2 * Math.log1p(Math.exp(-distance)) - logScale;
      },
      cdf: (x) => 1 / (1 + Math.exp((location - x) / scale)),
      survival: (x) => 1 / (1 + Math.exp((x - location) / scale)),
      logCdf: (x) => 0 - softPlus((location - x) / scale),
      logSurvival: (x) => 0 - softPlus((x - location) / scale),
      quantile: (p) => location + scale * (p < 0.25 ? Math.log(p / (1 - p)) : Math.log1p((2 * p - 1) / (1 - p))),
      mean: location,
      variance: (Math.PI * scale) ** 2 / 3,
      draws: (lanes) =>
        lanes.affine(lanes.log(lanes.affine(lanes.reciprocal(lanes.uniform(), 0), 1, -1)), scale, location),
      vector(lanes, x) {
        const z = lanes.centred(x, location, 1 / scale);
        return lanes.combine(z, 1, lanes.log(lanes.affine(lanes.exp(z), 1, 1)), -2, -logScale);
      },
    };
  },
  start(sample) {
    const moments = summarizeMoments(sample);
    return { location: meanOf(moments)[0], scale: Math.sqrt((3 * moments.scatter[0][0]) / moments.weight) / Math.PI };
  },
  // With S = 1 / (1 + eᶻ), the log density z − 2 log(1 + eᶻ) has slope 2S − 1 and curvature −2S (1 − S).
  slopes(sample, { location, scale }) {
    const weight = totalWeight(sample);
    const [z, logs, s, sz, bend, bendZ, bendZZ] = laneSums(sample.columns[0], sample.weights, (lanes, x) => {
      const z = lanes.centred(x, location, 1 / scale);
      const odds = lanes.exp(z);
      const s = lanes.reciprocal(odds, 1);
      const bend = lanes.multiply(lanes.multiply(s, odds), s);
      const bendZ = lanes.multiply(bend, z);
      return [
        lanes.sum(z),
        lanes.sumLogs(s),
        lanes.sum(s),
        lanes.dot(s, z),
        lanes.sum(bend),
        lanes.sum(bendZ),
        lanes.dot(bendZ, z),
      ];
    }).map((total) => total / weight);
    const [slope, slopeZ] = [2 * s - 1, 2 * sz - z];
    const mixed = slope - 2 * bendZ;
    return {
      value: z + 2 * logs - Math.log(scale),
      gradient: [-slope, -slopeZ - 1],
      hessian: [
        [-2 * bend, mixed],
        [mixed, slopeZ - 2 * bendZZ],
      ],
    };
  },
});
