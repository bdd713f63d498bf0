import type { Summary } from "@densitas/schemas";
import { dot, sum } from "../../numeric/arrays.ts";
import { meanOf } from "../../summaries/moments.ts";
import { asCounts, asMoments } from "../../summaries/summary.ts";

/** The weight of some rows of one column, and the sum of their values. */
export function totalsOf(summary: Summary): { weight: number; total: number } {
  if (summary.kind === "moments")
    return { weight: summary.weight, total: summary.weight * meanOf(asMoments(summary, 1))[0] };
  const { values, weights } = asCounts(summary);
  return { weight: sum(weights), total: dot(weights, values.map(Number)) };
}
