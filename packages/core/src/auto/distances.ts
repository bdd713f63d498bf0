// The covariance that a member gives each part, and the distances of rows from the parts.

import type { Scorer } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { partialDistanceScorer } from "../gaussian/scorers.ts";
import { sum } from "../numeric/arrays.ts";
import { type Vector, type Whitening, whiten } from "../numeric/matrix.ts";
import { rowPairs } from "../vector/row-pairs.ts";
import { STRIDE } from "../vector/scratch.ts";
import { cellAt, type Layout, type Summaries } from "./layout.ts";

/** How a member makes covariances from a layout. */
export type Shape = Omit<Layout["members"][number], "exponents">;

/** Measures rows against every part of a layout, class after class. */
export interface Distances {
  readonly logDeterminants: readonly number[];
  /** Writes a column of squared Mahalanobis distances for each part. */
  readonly complete: Scorer;
  /** For each part, what `partialDistanceScorer` writes. */
  readonly partial: readonly Scorer[];
}

/** (scatter + strength × prior) / (weight − 1 + strength) of each part; one for all where the strength is unbounded. */
function covariancesOf(layout: Summaries, { strength, shrinkage, toward }: Shape): Float64Array[] {
  const diagonal = layout.columns.map((_, at) => (layout.diagonal ? at : cellAt(at, at)));
  const prior = Float64Array.from(layout.pooled, (cell) => (1 - shrinkage) * cell);
  diagonal.forEach((at, column) => {
    prior[at] += shrinkage * (toward === "ranges" ? layout.ranges[column] : layout.pooled[at]);
  });
  if (strength === null) return [prior];
  return layout.classes.flat().map(({ weight, scatter = [] }) => {
    const count = Math.max(0, weight - 1) + strength;
    const covariance = new Float64Array(prior.length);
    for (let at = 0; at < prior.length; at++) covariance[at] = (scatter[at] + strength * prior[at]) / count;
    // However many rows drown the prior, columns that repeat each other must leave an inverse.
    for (const at of diagonal) covariance[at] *= 1 + shrinkage / 100;
    return covariance;
  });
}

function singularError(): DensitasError {
  return new DensitasError("invalid-parameter", "a covariance of the blend is not positive definite");
}

function whitenTriangle(cells: Float64Array, dimension: number): Whitening {
  const rows: number[][] = [];
  for (let i = 0; i < dimension; i++) {
    const row = new Array<number>(dimension);
    for (let j = 0; j < dimension; j++) row[j] = cells[j <= i ? cellAt(i, j) : cellAt(j, i)];
    rows.push(row);
  }
  const whitening = whiten(rows);
  if (!whitening) throw singularError();
  return whitening;
}

function partialDiagonalScorer(mean: Vector, variances: Float64Array): Scorer {
  const logs = variances.map(Math.log);
  return (scratch) => (input, rows, output) => {
    const { numbers } = scratch;
    for (let row = 0; row < rows; row++) {
      let [distance, logDeterminant, count] = [0, 0, 0];
      for (let column = 0; column < mean.length; column++) {
        const gap = numbers[(input + column * STRIDE) / 8 + row] - mean[column];
        if (Number.isNaN(gap)) continue;
        distance += (gap * gap) / variances[column];
        logDeterminant += logs[column];
        count++;
      }
      numbers[output / 8 + row] = distance;
      numbers[(output + STRIDE) / 8 + row] = logDeterminant;
      numbers[(output + 2 * STRIDE) / 8 + row] = count;
    }
  };
}

/** All constants go into memory in one copy, which is what keeps a single record quick. */
function completeScorer(means: readonly Vector[], factors: readonly Float64Array[], diagonal: boolean): Scorer {
  const [dimension, length] = [means[0].length, factors[0].length];
  const constants = new Float64Array(means.length * dimension + factors.length * length);
  for (const [index, mean] of means.entries()) constants.set(mean, index * dimension);
  for (const [index, factor] of factors.entries()) constants.set(factor, means.length * dimension + index * length);
  const step = factors.length > 1 ? 8 * length : 0;
  return (scratch) => {
    const centres = scratch.store(constants);
    const matrices = centres + 8 * means.length * dimension;
    return (input, rows, output) => {
      const { kernels } = scratch;
      const spare = scratch.spare(dimension);
      for (let part = 0; part < means.length; part++) {
        const centre = centres + 8 * part * dimension;
        const into = output + part * STRIDE;
        if (diagonal) kernels.scaledDistances(input, dimension, rows, centre, matrices + part * step, into);
        else kernels.mahalanobis(input, dimension, rows, centre, matrices + part * step, spare, into);
      }
    };
  };
}

/** Factors the covariances of this shape. */
export function distancesOf(layout: Summaries, shape: Shape): Distances {
  const means = layout.classes.flat().map(({ mean }) => mean);
  const covariances = covariancesOf(layout, shape);
  const ofPart = <Item>(items: readonly Item[], part: number): Item => items[part % items.length];
  if (layout.diagonal) {
    if (!covariances.every((variances) => variances.every((variance) => variance > 0))) throw singularError();
    const inverseSds = covariances.map((variances) => variances.map((variance) => variance ** -0.5));
    return {
      logDeterminants: means.map((_, part) => sum(ofPart(covariances, part).map(Math.log))),
      complete: completeScorer(means, inverseSds, true),
      partial: means.map((mean, part) => partialDiagonalScorer(mean, ofPart(covariances, part))),
    };
  }
  const whitenings = covariances.map((cells) => whitenTriangle(cells, layout.columns.length));
  const pairs = whitenings.map(({ matrix }) => rowPairs(matrix, "lower-triangular"));
  return {
    logDeterminants: means.map((_, part) => ofPart(whitenings, part).logDeterminant),
    complete: completeScorer(means, pairs, false),
    partial: means.map((mean, part) => partialDistanceScorer(mean, ofPart(whitenings, part))),
  };
}
