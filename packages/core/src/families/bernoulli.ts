import type { Summary, Variable } from "@densitas/schemas";
import { columnName } from "../data/sample.ts";
import { DensitasError } from "../errors.ts";
import { tally } from "../summaries/counts.ts";
import { asCounts } from "../summaries/summary.ts";
import { listed, quoted } from "../wording.ts";
import { defineFamily, type Family } from "./family.ts";

type Params = { p: number };

/**
 * The weights of 0 and of 1. Of two words the later stands for 1, which suits no and yes, false and true, off and on.
 * `success` is that word.
 */
export function outcomesOf(
  summary: Summary,
  variables?: readonly Variable[],
): { failures: number; successes: number; success?: string } {
  const { values, weights } = asCounts(summary);
  const words = variables?.[0]?.categories ?? values.filter((value) => typeof value === "string").sort();
  if (words.length === 1 || words.length > 2) {
    const message = `bernoulli needs two values, but ${columnName(variables, 0)} holds ${listed(words.map(quoted))}; use categorical`;
    throw new DensitasError("outside-support", message, { column: variables?.[0]?.name });
  }
  const [failures, successes] = [0, 1].map((code) => weights[values.indexOf(words[code] ?? code)] ?? 0);
  return { failures, successes, success: words[1] };
}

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
    quantile: (share) => (share > 1 - p || (share === 1 && p > 0) ? 1 : 0),
    mean: p,
    variance: p * (1 - p),
  }),
  sufficient: {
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
