// The cdf and the quantiles of many values at once.
import { type Cells, toColumn } from "../data/convert.ts";
import { MANY_POINTS, mapMonotone, mapPoints } from "../numeric/map-monotone.ts";
import { mapLanes } from "../vector/lanes.ts";
import { remembered } from "../vector/remembered.ts";
import { withScratch } from "../vector/scratch.ts";
import { countQuantiles } from "./count-quantiles.ts";
import type { Member } from "./family.ts";

/** The share of each tail that is left to the formula itself. */
const TAIL = 0.001;

/** P(X ≤ x) of each value; NaN for a missing one. Many thousands are interpolated, to about 1e-14 of each result. */
export function cdfs({ cdf, quantile, discrete }: Member, values: Cells): Float64Array {
  const points = toColumn(values);
  const ofOne = (x: number): number => (Number.isNaN(x) ? x : cdf(x));
  if (discrete) return withScratch((scratch) => mapLanes(points, remembered(scratch, ofOne)));
  if (points.length < MANY_POINTS) return mapPoints(ofOne, points);
  // Long tails must not leave the body of the distribution with too few pieces.
  const [lower, upper] = [quantile(0.25), quantile(0.75)];
  const reach = 50 * (upper - lower);
  return mapMonotone(
    ofOne,
    points,
    Math.max(quantile(TAIL), lower - reach),
    Math.min(quantile(1 - TAIL), upper + reach),
  );
}

/** The quantile of each probability. Many thousands are interpolated, to about 1e-14 of each result; counts are exact. */
export function quantiles(member: Member, probabilities: Cells): Float64Array {
  const points = toColumn(probabilities);
  if (member.discrete)
    return withScratch((scratch) => mapLanes(points, countQuantiles(scratch, member, points.length)));
  return points.length < MANY_POINTS ? mapPoints(member.quantile, points) : mapMonotone(member.quantile, points, 0, 1);
}
