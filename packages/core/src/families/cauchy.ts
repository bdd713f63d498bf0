import { defineFamily, type Family } from "./family.ts";
import { logOnePlusSquare, refuseTies, studentSlopes } from "./student-likelihood.ts";

type Params = { location: number; scale: number };

/** The z below 0 with this much probability beneath it, from whichever angle is small. */
function lowerQuantile(p: number): number {
  return p < 0.25 ? -1 / Math.tan(Math.PI * p) : Math.tan(Math.PI * (p - 0.5));
}

/** p(x) = 1 / (π scale (1 + ((x − location) / scale)²)) */
export const cauchy: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "cauchy",
  description: "symmetric, with tails so heavy that it has no mean",
  support: "real",
  parameters: { location: { range: "real", role: "location" }, scale: { range: "positive", role: "scale" } },
  formulas({ location, scale }) {
    const constant = -Math.log(Math.PI * scale);
    return {
      logDensity: (x) => constant - logOnePlusSquare((x - location) / scale),
      cdf: (x) => Math.atan2(scale, location - x) / Math.PI,
      survival: (x) => Math.atan2(scale, x - location) / Math.PI,
      quantile: (p) => location + scale * (p < 0.5 ? lowerQuantile(p) : -lowerQuantile(1 - p)),
      mean: Number.NaN,
      variance: Number.NaN,
      draws: (lanes) =>
        lanes.affine(lanes.multiply(lanes.normal(), lanes.reciprocal(lanes.normal(), 0)), scale, location),
      vector(lanes, x) {
        const z = lanes.centred(x, location, 1 / scale);
        return lanes.affine(lanes.log(lanes.affine(lanes.multiply(z, z), 1, 1)), -1, constant);
      },
    };
  },
  fit: refuseTies,
  slopes(sample, params) {
    const { value, gradient, hessian } = studentSlopes(sample, { df: 1, ...params });
    return { value, gradient: gradient.slice(1), hessian: hessian.slice(1).map((row) => row.slice(1)) };
  },
});
