import { tally } from "../summaries/counts.ts";
import { quoted } from "../wording.ts";
import { defineFamily, type Family } from "./family.ts";
import { outcomesOf, overOutcomes } from "./outcomes.ts";

type Params = { p: number };

/** P(1) = p and P(0) = 1 − p. */
export const bernoulli: Family<Params> = /* @__PURE__ */ defineFamily<Params>({
  name: "bernoulli",
  description: "yes or no",
  support: "binary",
  parameters: { p: { range: "probability", role: "shape" } },
  formulas: ({ p }) => ({
    logDensity: (x) => (x === 1 ? Math.log(p) : x === 0 ? Math.log1p(-p) : -Infinity),
    cdf: (x) => (x < 0 ? 0 : x < 1 ? 1 - p : 1),
    survival: (x) => (x < 0 ? 1 : x < 1 ? p : 0),
    quantile: (share) => (share > (1 - p) * (1 + 1e-14) || (share === 1 && p > 0) ? 1 : 0),
    mean: p,
    variance: p * (1 - p),
  }),
  overCategories: overOutcomes,
  sufficient: {
    ofValues: true,
    summarize: tally,
    maximize(summary, fix, variables) {
      const { failures, successes, success } = outcomesOf(summary, variables);
      const { p = successes / (successes + failures) } = fix;
      return {
        params: { p },
        logLikelihood: (successes && successes * Math.log(p)) + (failures && failures * Math.log1p(-p)),
        notes: success ? [{ code: "success-value", message: `p is the probability of ${quoted(success)}.` }] : [],
      };
    },
  },
});
