import type { Distribution } from "../../density/density.ts";
import { pareto } from "../../families/pareto.ts";
import { fromFormulas } from "./predictive.ts";

type Params = { shape: number; scale: number };

/** An exponential wait whose rate is gamma: P(X > x) = (1 + x / scale)^−shape, so that x + scale is Pareto. */
export function lomax({ shape, scale }: Params): Distribution<Params> {
  const { variance } = pareto({ scale, shape });
  const constant = Math.log(shape) - Math.log(scale);
  const logSurvival = (x: number): number => (x <= 0 ? 0 : -shape * Math.log1p(x / scale));
  return fromFormulas(
    "lomax",
    { shape, scale },
    {
      logDensity: (x) => (x >= 0 ? constant - (shape + 1) * Math.log1p(x / scale) : -Infinity),
      cdf: (x) => 0 - Math.expm1(logSurvival(x)),
      survival: (x) => Math.exp(logSurvival(x)),
      quantile: (p) => scale * Math.expm1(-Math.log1p(-p) / shape),
      mean: shape > 1 ? scale / (shape - 1) : Infinity,
      variance,
      vector: (lanes, x) =>
        lanes.confine(lanes.affine(lanes.log1p(lanes.affine(x, 1 / scale, 0)), -shape - 1, constant), x, 0, Infinity),
    },
  );
}
