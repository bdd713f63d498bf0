import { totalWeight } from "../data/sample.ts";
import { median } from "../numeric/median.ts";
import { laneSums } from "../vector/lanes.ts";
import { defineFamily, type Family } from "./family.ts";
import { fitCensoredLaplace } from "./laplace-censored.ts";

type Params = { location: number; scale: number };

function cdf(z: number): number {
  return z < 0 ? Math.exp(z) / 2 : 1 - Math.exp(-z) / 2;
}

function logCdf(z: number): number {
  return z < 0 ? z - Math.LN2 : Math.log1p(-Math.exp(-z) / 2);
}

/** p(x) = exp(−|x − location| / scale) / (2 scale) */
export const laplace: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "laplace",
  description: "symmetric, with a sharp peak and exponential tails",
  support: "real",
  parameters: {
    location: { range: "real", role: "location", kinked: true },
    scale: { range: "positive", role: "scale" },
  },
  formulas({ location, scale }) {
    const constant = -Math.log(scale) - Math.LN2;
    return {
      logDensity: (x) => constant - Math.abs(x - location) / scale,
      cdf: (x) => cdf((x - location) / scale),
      survival: (x) => cdf((location - x) / scale),
      logCdf: (x) => logCdf((x - location) / scale),
      logSurvival: (x) => logCdf((location - x) / scale),
      quantile: (p) => location + scale * (p < 0.5 ? Math.log(2 * p) : -Math.log(2 * (1 - p))),
      mean: location,
      variance: 2 * scale ** 2,
      draws: (lanes) => lanes.combine(lanes.exponential(), scale, lanes.exponential(), -scale, location),
      vector: (lanes, x) => lanes.affine(lanes.abs(lanes.centred(x, location, 1 / scale)), -1, constant),
    };
  },
  // Every location between the two middle values is a maximum; the median takes the one halfway.
  fit(sample, fix) {
    if (sample.upper) {
      // On few rows the shared search is quick enough, and it explains what it refuses.
      return sample.size < 1000 || Object.keys(fix).length > 0 ? undefined : fitCensoredLaplace(sample);
    }
    const {
      columns: [values],
      weights,
    } = sample;
    const { location = median(values, weights) } = fix;
    const weight = totalWeight(sample);
    const [distance] = laneSums(values, weights, (lanes, x) => [lanes.sum(lanes.abs(lanes.centred(x, location, 1)))]);
    const { scale = distance / weight } = fix;
    return { params: { location, scale }, logLikelihood: -weight * Math.log(2 * scale) - distance / scale };
  },
});
