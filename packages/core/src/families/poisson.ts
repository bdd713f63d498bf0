import { randomPoisson } from "d3-random";
import { deviance } from "../numeric/gaps.ts";
import { logGammaTail } from "../numeric/incomplete.ts";
import { invertCounts } from "../numeric/roots.ts";
import { stirlingError } from "../numeric/special.ts";
import { LOG_ROOT_TWO_PI, standardNormalQuantile } from "../numeric/standard-normal.ts";
import { tally } from "../summaries/counts.ts";
import { countSums, countTails, isCount } from "./counts.ts";
import { fromLogTail } from "./definition.ts";
import { defineFamily, type Family } from "./family.ts";

type Params = { rate: number };

/** By Stirling's formula and its error, so that huge counts lose no digits. */
function logMass(x: number, rate: number): number {
  if (!isCount(x)) return -Infinity;
  return x === 0 ? 0 - rate : -deviance(x, rate) - stirlingError(x) - Math.log(x) / 2 - LOG_ROOT_TWO_PI;
}

/** P(x) = rateˣ exp(−rate) / x! for x = 0, 1, 2, … */
export const poisson: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "poisson",
  description: "counts of independent events",
  support: "count",
  parameters: { rate: { range: "nonnegative", role: "shape" } },
  formulas({ rate }) {
    const tails = fromLogTail(countTails((count, upper) => logGammaTail(count + 1)(rate, !upper)));
    return {
      logDensity: (x) => logMass(x, rate),
      ...tails,
      quantile(p) {
        const z = standardNormalQuantile(p);
        return invertCounts(tails, p, rate + z * Math.sqrt(rate) + (z * z - 1) / 6);
      },
      mean: rate,
      variance: rate,
      sampler: (random) => randomPoisson.source(random)(rate),
    };
  },
  sufficient: {
    ofValues: true,
    summarize: tally,
    maximize(summary, fix) {
      const total = countSums(summary);
      const { rate = total((x) => x) / total(() => 1) } = fix;
      return { params: { rate }, logLikelihood: total((x) => logMass(x, rate)) };
    },
  },
});
