import { logComplement } from "../numeric/gaps.ts";
import { invertCounts } from "../numeric/roots.ts";
import { meanOf, summarizeMoments } from "../summaries/moments.ts";
import { asMoments } from "../summaries/summary.ts";
import { countTails, isCount } from "./counts.ts";
import { fromLogTail } from "./definition.ts";
import { defineFamily, type Family } from "./family.ts";

type Params = { p: number };

function logMass(x: number, p: number): number {
  return Math.log(p) + (x === 0 ? 0 : x * Math.log1p(-p));
}

/** The failures before the first success: P(x) = p (1 − p)ˣ for x = 0, 1, 2, … */
export const geometric: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "geometric",
  description: "failures before the first success",
  support: "count",
  parameters: { p: { range: "positive-probability", role: "shape" } },
  formulas({ p }) {
    const logFailure = Math.log1p(-p);
    const tails = fromLogTail(
      countTails((count, upper) => (upper ? (count + 1) * logFailure : logComplement((count + 1) * logFailure))),
    );
    const inverse = (share: number): number => Math.floor(Math.log1p(-share) / logFailure);
    return {
      logDensity: (x) => (isCount(x) ? logMass(x, p) : -Infinity),
      ...tails,
      quantile: (share) => invertCounts(tails, share, inverse(share)),
      mean: (1 - p) / p,
      variance: (1 - p) / p ** 2,
      sampler: (random) => () => inverse(random()),
    };
  },
  sufficient: {
    summarize: summarizeMoments,
    maximize(summary, fix) {
      const moments = asMoments(summary, 1);
      const [mean] = meanOf(moments);
      const { p = 1 / (1 + mean) } = fix;
      return { params: { p }, logLikelihood: moments.weight * logMass(mean, p) };
    },
  },
});
