import type { Moments } from "@densitas/schemas";
import { DensitasError } from "../errors.ts";
import { sum } from "../numeric/arrays.ts";
import { blend, type Matrix, squareMatrix, type Whitening, whiten } from "../numeric/matrix.ts";

/** The least share of a shrinkage: enough for a sound inverse, and too little to move a decision. */
export const LEAST_SHARE = 1e-6;

/** A covariance that is positive definite over the columns not ignored. */
export interface SoundCovariance {
  readonly covariance: Matrix;
  readonly whitening: Whitening;
  readonly ignored: readonly number[];
}

/** How far a singular covariance moves toward the pooled one, which counts as one row for each column. */
export function pooledShare(columns: number, weight: number): number {
  return Math.max(LEAST_SHARE, columns / (columns + weight));
}

/** The within-class scatter over N. */
export function withinCovariance(classes: readonly Moments[]): number[][] {
  const weight = sum(classes.map((moments) => moments.weight));
  return squareMatrix(classes[0].origin.length, (i, j) => {
    let total = 0;
    for (const { scatter } of classes) total += scatter[i][j];
    return total / weight;
  });
}

/** Shrinks by this share, or by more until the result is sound. */
export function shrink(covariance: Matrix, target: Matrix, share: number, ignored: readonly number[]): SoundCovariance {
  const shrunk = blend(covariance, target, share);
  const whitening = whiten(shrunk, ignored);
  if (whitening) return { covariance: shrunk, whitening, ignored };
  if (share === 1) throw new DensitasError("no-estimate", "the covariance is singular, however much it is shrunk");
  return shrink(covariance, target, Math.min(1, 10 * share), ignored);
}
