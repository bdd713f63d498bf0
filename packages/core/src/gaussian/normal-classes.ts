import type { Variable } from "@densitas/schemas";
import { type ClassEstimator, classDensities, fromSummaries, withCompleteRows } from "../classify/class-model.ts";
import { columnName } from "../data/sample.ts";
import type { Density } from "../density/density.ts";
import { DensitasError } from "../errors.ts";
import { sum } from "../numeric/arrays.ts";
import { checkSpread, meanOf, mergeMoments, summarizeMoments } from "../summaries/moments.ts";
import { asMoments, isEmpty } from "../summaries/summary.ts";
import { listed, quoted } from "../wording.ts";

/** The least share of a shrinkage: enough for a sound inverse, and too little to move a decision. */
export const LEAST_SHARE = 1e-6;

/** How far a singular covariance moves toward the pooled one, which counts as one row for each column. */
export function pooledShare(columns: number, weight: number): number {
  return Math.max(LEAST_SHARE, columns / (columns + weight));
}

/** Normal classes of one column. One that does not vary borrows from the pooled variance. */
export function normalClasses(normal: (params: { mean: number; sd: number }) => Density): ClassEstimator {
  return fromSummaries({
    summarize: withCompleteRows(summarizeMoments),
    estimate(classes, variables?: readonly Variable[]) {
      const seen = classes.filter(({ summary }) => !isEmpty(summary)).map(({ summary }) => asMoments(summary, 1));
      const total = seen.length > 0 ? seen.reduce(mergeMoments) : undefined;
      const column = columnName(variables, 0);
      if (!total || total.min[0] === total.max[0])
        throw new DensitasError("no-usable-column", `${column} does not vary`);
      checkSpread(total, variables);
      const pooled =
        (sum(seen.map(({ scatter }) => scatter[0][0])) || LEAST_SHARE * total.scatter[0][0]) / total.weight;
      const repaired: string[] = [];
      const densities = classes.map(({ label, summary }) => {
        const moments = isEmpty(summary) ? total : asMoments(summary);
        const variance = moments.scatter[0][0] / moments.weight;
        if (isEmpty(summary) || variance === 0) repaired.push(quoted(label));
        return normal({ mean: meanOf(moments)[0], sd: Math.sqrt(variance || pooled * pooledShare(1, moments.weight)) });
      });
      const message = `In class ${listed(repaired)}, ${column} has no spread, so it borrows from the other rows.`;
      return {
        model: classDensities(densities),
        notes: repaired.length > 0 ? [{ code: "shrunk-variance", message }] : [],
      };
    },
  });
}
