import type { Note, Summary, Variable } from "@densitas/schemas";
import { pooledCovariance } from "../gaussian/regularize.ts";
import { others, sum } from "../numeric/arrays.ts";
import { squareMatrix } from "../numeric/matrix.ts";
import { constantColumns, meanOf, mergeMoments } from "../summaries/moments.ts";
import { asMoments } from "../summaries/summary.ts";
import type { Wishart } from "./wishart.ts";

/** How many standard deviations of all the rows a weak prior on a location spans. */
export const LOCATION_REACH = 10;

/**
 * A weak normal-inverse-Wishart prior, centred on the mean of all rows and the covariance within classes.
 * That covariance counts as one row; as d rows where classes share it, or the rows are too few to span d columns.
 */
export function weakWishart(
  summaries: readonly Summary[],
  variables: readonly Variable[] | undefined,
  notes: Note[],
): Wishart | undefined {
  const classes = summaries.map((summary) => asMoments(summary));
  const total = classes.reduce(mergeMoments);
  const dimension = total.origin.length;
  if (constantColumns(total).length === dimension) return undefined;
  const pooled = pooledCovariance(classes, variables);
  notes.push(...pooled.notes.filter(({ code }) => !["shrunk-covariance", "separating-column"].includes(code)));
  const kept = others(dimension, pooled.ignored);
  const rank = kept.length;
  const freedom = Math.max(0, total.weight - classes.length);
  const unbiased = total.weight / Math.max(freedom, total.weight / 2);
  const overall = total.scatter.map((row, at) => row[at] / total.weight);
  // A column that never varies within a class gets the variance that one stray row would give it.
  const variances = overall.map((variance, at) =>
    classes.some(({ min, max }) => min[at] < max[at]) ? unbiased * pooled.covariance[at][at] : variance / (freedom + 1),
  );
  const firm = classes.length > 1 || freedom < rank;
  // Correlations from few rows are mostly noise.
  const trust = firm ? 1 - (rank / (rank + freedom)) ** 2 : 1;
  const rows = firm ? rank : 1;
  return {
    mean: meanOf(total),
    kappa: LOCATION_REACH ** -2 / Math.max(1, sum(kept.map((at) => overall[at] / variances[at])) / rank),
    df: firm ? 2 * rank + 1 : rank,
    scale: squareMatrix(
      dimension,
      (i, j) => rows * (i === j ? variances[i] : trust * unbiased * pooled.covariance[i][j]),
    ),
    ...(rank < dimension && { ignored: pooled.ignored }),
  };
}
