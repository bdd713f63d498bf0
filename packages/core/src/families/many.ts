// The cdf and the quantiles of many values at once.
import { type Cells, toColumn } from "../data/convert.ts";
import { MANY_POINTS, mapMonotone, mapPoints } from "../numeric/map-monotone.ts";
import { countMapper } from "./bulk.ts";
import type { Member } from "./family.ts";

/** The share of each tail that is left to the formula itself. */
const TAIL = 0.015;

/** P(X ≤ x) of each value; NaN for a missing one. Many thousands are interpolated, to about 1e-14 of each result. */
export function cdfs({ cdf, quantile, discrete }: Member, values: Cells): Float64Array {
  const points = toColumn(values);
  const ofOne = (x: number): number => (Number.isNaN(x) ? x : cdf(x));
  if (points.length < MANY_POINTS) return mapPoints(ofOne, points);
  if (!discrete) return mapMonotone(ofOne, points, quantile(TAIL), quantile(1 - TAIL));
  const shares = new Float64Array(points.length);
  countMapper(ofOne)(points, shares);
  return shares;
}

/** The quantile of each probability. Many thousands are interpolated, to about 1e-14 of each result; counts are exact. */
export function quantiles({ quantile, discrete }: Member, probabilities: Cells): Float64Array {
  const points = toColumn(probabilities);
  return points.length < MANY_POINTS ? mapPoints(quantile, points) : mapMonotone(quantile, points, 0, 1, discrete);
}
