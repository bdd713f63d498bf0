import type { Sample } from "../data/sample.ts";
import { logExtremeTail, logRatio } from "../numeric/gaps.ts";
import { logGamma } from "../numeric/special.ts";
import { logRatios } from "../summaries/logs.ts";
import { summarizeMoments } from "../summaries/moments.ts";
import { mapLanes } from "../vector/lanes.ts";
import type { Maximum } from "./definition.ts";
import { fitMinimum } from "./extreme-value.ts";
import { defineFamily, type Family } from "./family.ts";

type Params = { shape: number; scale: number };

/** log Γ(1 + 2u) − 2 log Γ(1 + u), by its series in ζ(2), ζ(3), … where the two would cancel. */
function logSpread(u: number): number {
  if (u > 1e-3) return logGamma(1 + 2 * u) - 2 * logGamma(1 + u);
  return (
    u *
    u *
    (Math.PI ** 2 / 6 - u * (2 * 1.2020569031595942 - u * (3.5 * (Math.PI ** 4 / 90) - u * 6 * 1.03692775514337)))
  );
}

/** Exact and right-censored rows have a profile likelihood in the shape. */
function fit({ columns: [values], weights, upper }: Sample, fix: Partial<Params>): Maximum<Params> | undefined {
  if (fix.scale !== undefined || upper?.some((end, row) => end < Infinity && end !== values[row])) return undefined;
  const {
    min: [min],
    max: [max],
  } = summarizeMoments({ columns: [values] });
  if (!(min > 0)) return undefined;
  const logs = mapLanes(values, logRatios(max, min, max));
  const exact = upper?.map((end, row) => (end < Infinity ? (weights?.[row] ?? 1) : 0));
  const { location, rate, logLikelihood, events } = fitMinimum({ columns: [logs], weights }, 1, fix.shape, exact);
  return {
    params: { shape: rate, scale: location > -700 ? max * Math.exp(location) : Math.exp(Math.log(max) + location) },
    logLikelihood: logLikelihood - events.weight * (events.mean + Math.log(max)),
  };
}

/** P(X > x) = exp(−(x / scale)ˢʰᵃᵖᵉ) for x > 0. */
export const weibull: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "weibull",
  description: "lifetimes and strengths, set by the weakest link",
  support: "positive",
  parameters: { shape: { range: "positive", role: "shape" }, scale: { range: "positive", role: "scale" } },
  formulas({ shape, scale }) {
    const constant = logRatio(shape, scale);
    const logHazard = (x: number): number => (x <= 0 ? -Infinity : shape * logRatio(x, scale));
    const mean = scale * Math.exp(logGamma(1 + 1 / shape));
    return {
      logDensity(x) {
        if (x <= 0) return x < 0 || shape > 1 ? -Infinity : shape < 1 ? Infinity : constant;
        const log = logRatio(x, scale);
        return constant + (shape - 1) * log - Math.exp(shape * log);
      },
      cdf: (x) => -Math.expm1(-Math.exp(logHazard(x))),
      survival: (x) => Math.exp(-Math.exp(logHazard(x))),
      logCdf: (x) => logExtremeTail(logHazard(x)),
      logSurvival: (x) => 0 - Math.exp(logHazard(x)),
      quantile: (p) => scale * Math.exp(Math.log(-Math.log1p(-p)) / shape),
      mean,
      variance: mean ** 2 * Math.expm1(logSpread(1 / shape)),
      draws(lanes) {
        const logs = lanes.log(lanes.exponential());
        return lanes.affine(lanes.exp(lanes.affine(logs, 1 / shape, 0)), scale, 0);
      },
      vector(lanes, x) {
        const logs =
          shape < 100 ? lanes.log(lanes.centred(x, 0, 1 / scale)) : lanes.log1p(lanes.centred(x, scale, 1 / scale));
        return lanes.combine(logs, shape - 1, lanes.exp(lanes.affine(logs, shape, 0)), -1, constant);
      },
    };
  },
  fit,
});
