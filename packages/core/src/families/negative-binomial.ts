import type { Summary, Variable } from "@densitas/schemas";
import { randomGamma, randomPoisson } from "d3-random";
import { constantDataError, LimitError } from "../likelihood/refusals.ts";
import { deviance } from "../numeric/gaps.ts";
import { logBetaTail } from "../numeric/incomplete.ts";
import { invertCounts, solveIncreasing } from "../numeric/roots.ts";
import { betaKernel, digammaGap } from "../numeric/special.ts";
import { standardNormalQuantile } from "../numeric/standard-normal.ts";
import { tally } from "../summaries/counts.ts";
import { countSums, countTails, isCount } from "./counts.ts";
import { fromLogTail, type Maximum } from "./definition.ts";
import { defineFamily, type Family } from "./family.ts";

type Params = { size: number; mean: number };

const LIMIT = { parameter: "size", family: "poisson" };

function logMass(x: number, { size, mean }: Params): number {
  if (!isCount(x)) return -Infinity;
  if (x === 0) return -size * Math.log1p(mean / size);
  return betaKernel(size, x)(size / (size + mean), mean / (size + mean)) - Math.log(x);
}

/** The best mean is that of the counts whatever the size. The score of the size then has one root, or none. */
function maximize(summary: Summary, fix: Partial<Params>, variables?: readonly Variable[]): Maximum<Params> {
  const total = countSums(summary);
  const weight = total(() => 1);
  const average = total((x) => x) / weight;
  if (average === 0 && (fix.size === undefined || fix.mean === undefined)) throw constantDataError(0, variables);
  const { mean = average } = fix;
  const bestSize = (): number => {
    const variance = total((x) => (x - mean) ** 2) / weight;
    if (!(variance > average * (1 + 1e-12))) {
      const [shownVariance, shownMean] = [variance, average].map((value) => Number(value.toPrecision(6)));
      throw new LimitError(LIMIT, `the variance (${shownVariance}) does not exceed the mean (${shownMean})`, variables);
    }
    const guess = mean ** 2 / (variance - average);
    const descent = (step: number): number => {
      const size = guess * Math.exp(step);
      const sum = total(
        (x) => digammaGap(size + x) + deviance(1, (size + x) / (size + mean), (x - mean) / (size + mean)),
      );
      return size * (sum / weight - digammaGap(size));
    };
    return guess * Math.exp(solveIncreasing(descent, 0, 0.2, 1e-12));
  };
  const params = { size: fix.size ?? bestSize(), mean };
  return { params, logLikelihood: total((x) => logMass(x, params)) };
}

/** A Poisson count whose rate is gamma with this mean and with shape `size`: its variance is mean + mean² / size. */
export const negativeBinomial: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "negative-binomial",
  description: "counts that vary more than Poisson ones",
  support: "count",
  parameters: { size: { range: "positive", role: "shape" }, mean: { range: "positive", role: "shape" } },
  formulas(params) {
    const { size, mean } = params;
    const [success, failure] = [size / (size + mean), mean / (size + mean)];
    const variance = mean + mean ** 2 / size;
    const tails = fromLogTail(countTails((count, upper) => logBetaTail(size, count + 1)(success, failure, upper)));
    return {
      logDensity: (x) => logMass(x, params),
      ...tails,
      quantile(p) {
        // The cube root is nearly normal.
        const spread = Math.sqrt(variance) / (3 * mean);
        return invertCounts(tails, p, mean * (1 - spread ** 2 + standardNormalQuantile(p) * spread) ** 3);
      },
      mean,
      variance,
      sampler(random) {
        const [rate, counts] = [randomGamma.source(random)(size, mean / size), randomPoisson.source(random)];
        return () => counts(rate())();
      },
    };
  },
  sufficient: { ofValues: true, summarize: tally, maximize },
  limit: LIMIT,
});
