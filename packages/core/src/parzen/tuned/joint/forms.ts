// The shapes that a window of several variables may take, before it is scaled by a bandwidth.
import type { Moments } from "@densitas/schemas";
import { sum } from "../../../numeric/arrays.ts";
import { blend, type Matrix, squareMatrix } from "../../../numeric/matrix.ts";
import { covarianceOf } from "../../../summaries/moments.ts";

/** Whether a window follows the correlations, and whether each class has its own or all share the pooled one. */
export interface Form {
  readonly slanted: boolean;
  readonly pooled: boolean;
}

/** Past this many columns, correlations cost too much and are too ill known. */
const MOST_SLANTED = 100;
/** A column that never varies within a class gets this share of its variance over all classes. */
const LEAST_VARIANCE = 1e-4;

/** The forms worth trying; the plainest is first. */
export function formsFor(dimension: number, classCount: number): Form[] {
  const slants = dimension > 1 && dimension <= MOST_SLANTED ? [false, true] : [false];
  return (classCount > 1 ? [true, false] : [true]).flatMap((pooled) => slants.map((slanted) => ({ slanted, pooled })));
}

/** The variance of each column within the classes; 0 only where `overall`, its variance over all of them, is 0. */
export function pooledVariances(classes: readonly Moments[], overall: readonly number[]): number[] {
  const weight = sum(classes.map((own) => own.weight));
  return overall.map((variance, axis) => {
    const within = sum(classes.map(({ scatter }) => scatter[axis][axis])) / weight;
    return within > 1e-12 * variance ? within : LEAST_VARIANCE * variance;
  });
}

/**
 * The covariance that shapes the window of each class. Correlations are drawn toward zero, and a class toward the
 * pool, by the weight of about d rows, so even a class of one row has a sound window. `counts` are of separate rows.
 */
export function shapesOf(
  form: Form,
  classes: readonly Moments[],
  counts: readonly number[],
  overall: readonly number[],
): Matrix[] {
  const { length } = overall;
  const weight = sum(classes.map((own) => own.weight));
  const variances = pooledVariances(classes, overall);
  const kept = form.slanted ? Math.min(1 - 1e-6, sum(counts) / (sum(counts) + length / 4)) : 0;
  const pooled = squareMatrix(length, (i, j) =>
    i === j ? variances[i] : kept && (kept * sum(classes.map(({ scatter }) => scatter[i][j]))) / weight,
  );
  if (form.pooled) return classes.map(() => pooled);
  return classes.map((own, index) =>
    blend(covarianceOf(own), pooled, Math.max(1e-3, (length + 2) / (length + 2 + counts[index]))),
  );
}
