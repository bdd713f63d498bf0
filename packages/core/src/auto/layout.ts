// A layout is one way to summarise the classes: some columns, warped or not, and each class whole or in parts.
import type { Moments, SavedBlend } from "@densitas/schemas";
import { type Sample, totalWeight } from "../data/sample.ts";
import { kMeans } from "../mixture/k-means.ts";
import { pick, sum } from "../numeric/arrays.ts";
import { cellAt, type Vector } from "../numeric/matrix.ts";
import type { Random } from "../numeric/random.ts";
import { meanOf, mergeMoments, summarizeMoments } from "../summaries/moments.ts";
import type { ColumnProfile } from "./columns.ts";
import type { FilledClass } from "./filling.ts";

/** The summaries of the classes, and the members that are made from them. */
export type Layout = SavedBlend["layouts"][number];
/** The summaries alone. */
export type Summaries = Omit<Layout, "warped" | "members">;
type Part = Required<Layout["classes"][number][number]>;

/** A class is split into parts of this many rows on average, or more. */
export const ROWS_PER_PART = 8;
/** A part with fewer rows joins its nearest neighbour, so that no mean gives a row away. */
const LEAST_ROWS = 4;

/** Up to `most` parts of one class, by k-means. */
function split(sample: Sample, most: number, scales: Vector, random: Random): Moments[] {
  const count = Math.min(most, Math.floor(sample.size / ROWS_PER_PART));
  if (count < 2) return [summarizeMoments(sample)];
  const { codes, parts } = kMeans(sample, count, { random, scales, iterations: sample.size > 20_000 ? 3 : 5 });
  const sizes = parts.map(() => 0);
  for (let row = 0; row < codes.length; row++) sizes[codes[row]]++;
  const kept = parts.filter((_, index) => sizes[index] >= LEAST_ROWS);
  for (const small of parts.filter((_, index) => sizes[index] < LEAST_ROWS)) {
    const mean = meanOf(small);
    const gaps = kept.map((part) => sum(meanOf(part).map((value, at) => ((value - mean[at]) * scales[at]) ** 2)));
    const nearest = gaps.indexOf(Math.min(...gaps));
    kept[nearest] = mergeMoments(kept[nearest], small);
  }
  return kept;
}

/** Adds the covariance pooled within the parts, and the squared ranges scaled to the size of its variances. */
function withPooled(classes: readonly Part[][], profiles: readonly ColumnProfile[], diagonal: boolean): Summaries {
  const parts = classes.flat();
  const freedom = sum(parts.map(({ weight }) => Math.max(0, weight - 1)));
  // With hardly a row to spare, the variance over all classes stands in for that within them.
  const standIn = (1 + freedom) ** -3;
  const pooled = parts[0].scatter.map(() => 0);
  for (const { scatter } of parts) {
    for (let at = 0; at < pooled.length; at++) pooled[at] += scatter[at] / (freedom + standIn);
  }
  const shares = profiles.map(({ variance, range }, index) => {
    const at = diagonal ? index : cellAt(index, index);
    pooled[at] += variance * Math.max(standIn / (freedom + standIn), 1e-12);
    return pooled[at] / range ** 2;
  });
  const share = sum(shares) / shares.length;
  const ranges = profiles.map(({ range }) => share * range ** 2);
  return { columns: profiles.map(({ column }) => column), diagonal, pooled, ranges, classes };
}

/** Each class whole, with no correlations. */
export function diagonalSummaries(classes: readonly Sample[], profiles: readonly ColumnProfile[]): Summaries {
  const parts = classes.map((sample, index) => {
    const weight = totalWeight(sample);
    const own = profiles.map((profile) => profile.classes[index]);
    return [{ weight, mean: own.map(({ mean }) => mean), scatter: own.map(({ variance }) => weight * variance) }];
  });
  return withPooled(parts, profiles, true);
}

/** Each class in up to `most` parts, found by k-means on columns scaled by their ranges. */
export function fullSummaries(
  classes: readonly FilledClass[],
  profiles: readonly ColumnProfile[],
  most: number,
  random: Random,
): Summaries {
  const scales = profiles.map(({ range }) => 1 / range);
  const parts = classes.map(({ sample, unexplained }) =>
    split(sample, most, scales, random).map((moments) => {
      const { weight } = moments;
      const scatter: number[] = [];
      moments.scatter.forEach((row, i) => {
        for (let j = 0; j <= i; j++) scatter.push(unexplained ? row[j] + weight * unexplained[i][j] : row[j]);
      });
      return { weight, mean: meanOf(moments), scatter };
    }),
  );
  return withPooled(parts, profiles, false);
}

/** The layout as it is saved: without scatters that no member reads, and without idle digits. */
export function compact(layout: Layout): Layout {
  const { pooled, ranges, classes, members } = layout;
  const rounded = (values: Vector, digits: number): number[] =>
    values.map((value) => Number(value.toPrecision(digits)) || 0);
  // Rounding must stay well below the ridge that shrinkage puts on each covariance.
  const digits = 5 + Math.ceil(-Math.log10(Math.min(0.1, ...members.map(({ shrinkage }) => shrinkage))));
  const own = members.some(({ strength }) => strength !== null);
  return {
    ...layout,
    pooled: rounded(pooled, digits),
    ranges: rounded(ranges, digits),
    classes: classes.map((parts) =>
      parts.map(({ weight, mean, scatter }) => ({
        weight,
        mean: rounded(mean, 10),
        ...(own && scatter && { scatter: rounded(scatter, digits) }),
      })),
    ),
  };
}

/** The layout over those of its columns that are kept, numbered by their place among the kept. */
export function marginalLayout(layout: Layout, kept: readonly number[]): Layout {
  const places = layout.columns.flatMap((column, at) => (kept.includes(column) ? [at] : []));
  const cells = layout.diagonal ? places : places.flatMap((i, at) => places.slice(0, at + 1).map((j) => cellAt(i, j)));
  return {
    ...layout,
    columns: places.map((at) => kept.indexOf(layout.columns[at])),
    pooled: pick(layout.pooled, cells),
    ranges: pick(layout.ranges, places),
    classes: layout.classes.map((parts) =>
      parts.map(({ weight, mean, scatter }) => ({
        weight,
        mean: pick(mean, places),
        ...(scatter && { scatter: pick(scatter, cells) }),
      })),
    ),
  };
}
