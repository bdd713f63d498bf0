import { randomBeta } from "d3-random";
import type { Distribution } from "../../density/density.ts";
import { beta as betaFamily } from "../../families/beta.ts";
import { isCount } from "../../families/counts.ts";
import { invertCounts } from "../../numeric/roots.ts";
import { logRising } from "../multivariate-t.ts";
import { fromFormulas } from "./predictive.ts";

type Params = { alpha: number; beta: number };

/** Failures before a success whose probability is beta: P(X ≥ k) = B(alpha, beta + k) / B(alpha, beta). */
export function betaGeometric(params: Params): Distribution<Params> {
  const { alpha, beta } = betaFamily(params).params;
  // The ratio is symmetric in k and alpha; rising by the smaller of them keeps its terms small.
  const logAtLeast = (k: number): number => {
    const [step, gap] = [Math.min(k, alpha), Math.max(k, alpha)];
    return k <= 0 ? 0 : k === Infinity ? -Infinity : logRising(beta, step) - logRising(beta + gap, step);
  };
  const tails = {
    cdf: (x: number): number => 0 - Math.expm1(logAtLeast(Math.floor(x) + 1)),
    survival: (x: number): number => Math.exp(logAtLeast(Math.floor(x) + 1)),
  };
  const mean = alpha > 1 ? beta / (alpha - 1) : Infinity;
  return fromFormulas(
    "beta-geometric",
    { alpha, beta },
    {
      ...tails,
      logDensity: (x) => (isCount(x) ? logAtLeast(x) - Math.log1p((beta + x) / alpha) : -Infinity),
      quantile: (p) => invertCounts(tails, p, Math.min(1e300, beta * Math.expm1(-Math.log1p(-p) / alpha))),
      mean,
      variance: alpha > 2 ? (mean * (mean + 1) * alpha) / (alpha - 2) : Infinity,
      sampler(random) {
        const chance = randomBeta.source(random)(alpha, beta);
        return () => Math.floor(Math.log1p(-random()) / Math.log1p(-chance()));
      },
    },
    true,
  );
}
