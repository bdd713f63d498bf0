import type { Variable } from "@densitas/schemas";
import { type ClassEstimator, classDensities, fromSummaries, withCompleteRows } from "../classify/class-model.ts";
import { columnName } from "../data/sample.ts";
import { noUsableColumnError } from "../data/training.ts";
import type { Density } from "../density/density.ts";
import { sum } from "../numeric/arrays.ts";
import { checkSpread, meanOf, overAllClasses, summarizeMoments, varies } from "../summaries/moments.ts";
import { asMoments, isEmpty } from "../summaries/summary.ts";
import { listed, quoted } from "../wording.ts";
import { LEAST_SHARE, pooledShare } from "./shrink.ts";

/** Normal classes of one column. One that does not vary borrows from the pooled variance. */
export function normalClasses(normal: (params: { mean: number; sd: number }) => Density): ClassEstimator {
  const estimator = fromSummaries({
    summarize: withCompleteRows(summarizeMoments),
    moments: "joint",
    estimate(classes, variables?: readonly Variable[]) {
      const own = classes.map(({ summary }) => (isEmpty(summary) ? undefined : asMoments(summary, 1)));
      const total = overAllClasses(own);
      if (!total || !varies(total)) throw noUsableColumnError();
      checkSpread(total, variables);
      const pooled =
        (sum(own.map((moments) => moments?.scatter[0][0] ?? 0)) || LEAST_SHARE * total.scatter[0][0]) / total.weight;
      const repaired: string[] = [];
      const densities = classes.map(({ label }, index) => {
        const moments = own[index] ?? total;
        const variance = moments.scatter[0][0] / moments.weight;
        if (!own[index] || variance === 0) repaired.push(quoted(label));
        return normal({ mean: meanOf(moments)[0], sd: Math.sqrt(variance || pooled * pooledShare(1, moments.weight)) });
      });
      const message = `In class ${listed(repaired)}, ${columnName(variables, 0)} has no spread, so it borrows from the other rows.`;
      return {
        model: classDensities(densities),
        notes: repaired.length > 0 ? [{ code: "shrunk-variance", message }] : [],
        profile: [{ columns: [0], moments: own.map((moments) => moments ?? total) }],
      };
    },
  });
  return { ...estimator, profiled: true };
}
