// The covariance that a member gives each part, and the distances of rows from the parts.

import type { Scorer } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { partialDistanceScorer } from "../gaussian/scorers.ts";
import { range } from "../numeric/arrays.ts";
import { cellAt, inverseCholesky, squareMatrix, type Vector } from "../numeric/matrix.ts";
import { once } from "../once.ts";
import { rowPairs } from "../vector/row-pairs.ts";
import { STRIDE } from "../vector/scratch.ts";
import type { Layout, Summaries } from "./layout.ts";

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
  const prior = new Float64Array(layout.pooled);
  for (let at = 0; at < prior.length; at++) prior[at] *= 1 - shrinkage;
  diagonal.forEach((at, column) => {
    prior[at] += shrinkage * (toward === "ranges" ? layout.ranges[column] : layout.pooled[at]);
  });
  if (strength === null) return [prior];
  return layout.classes.flat().map(({ weight, scatter = [] }) => {
    const count = Math.max(0, weight - 1) + strength;
    const covariance = new Float64Array(scatter);
    for (let at = 0; at < prior.length; at++) covariance[at] = (covariance[at] + strength * prior[at]) / count;
    // However many rows drown the prior, columns that repeat each other must leave an inverse.
    for (const at of diagonal) covariance[at] *= 1 + shrinkage / 100;
    return covariance;
  });
}

/** What measures distances under one covariance. */
interface Factor {
  readonly logDeterminant: number;
  /** As the vector loop reads it: the inverse standard deviations, or the whitening matrix. */
  readonly cells: Float64Array;
  /** Measures rows with missing cells from this mean. */
  partial(mean: Vector): Scorer;
}

function logDeterminantOf(inverseRoots: Iterable<number>): number {
  let total = 0;
  for (const root of inverseRoots) total -= 2 * Math.log(root);
  if (Number.isFinite(total)) return total;
  throw new DensitasError("invalid-parameter", "a covariance of the blend is not positive definite");
}

function fullFactor(triangle: Float64Array, size: number): Factor {
  const root = inverseCholesky(triangle, size);
  const rows = range(size).map((row) => root.subarray(cellAt(row, 0), cellAt(row + 1, 0)));
  const logDeterminant = logDeterminantOf(rows.map((row, at) => row[at]));
  return {
    logDeterminant,
    cells: rowPairs(rows, "lower-triangular"),
    partial(mean) {
      // Rows with missing cells are rare, so what they need is made on first use.
      const scorer = once(() => {
        const matrix = squareMatrix(size, (i, j) => (j <= i ? root[cellAt(i, j)] : 0));
        return partialDistanceScorer(mean, { matrix, logDeterminant, rank: size });
      });
      return (scratch) => scorer()(scratch);
    },
  };
}

function diagonalFactor(variances: Float64Array): Factor {
  const cells = variances.map((variance) => 1 / Math.sqrt(variance));
  return { logDeterminant: logDeterminantOf(cells), cells, partial: (mean) => partialDiagonalScorer(mean, cells) };
}

function partialDiagonalScorer(mean: Vector, inverseSds: Float64Array): Scorer {
  return (scratch) => (input, rows, output) => {
    const logs = inverseSds.map((inverse) => -2 * Math.log(inverse));
    const { numbers } = scratch;
    for (let row = 0; row < rows; row++) {
      let [distance, logDeterminant, count] = [0, 0, 0];
      for (let column = 0; column < mean.length; column++) {
        const gap = numbers[(input + column * STRIDE) / 8 + row] - mean[column];
        if (Number.isNaN(gap)) continue;
        distance += (gap * inverseSds[column]) ** 2;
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
  const { diagonal, columns } = layout;
  const factors = covariancesOf(layout, shape).map((cells) =>
    diagonal ? diagonalFactor(cells) : fullFactor(cells, columns.length),
  );
  const factorOf = (part: number): Factor => factors[shape.strength === null ? 0 : part];
  const matrices = factors.map(({ cells }) => cells);
  return {
    logDeterminants: means.map((_, part) => factorOf(part).logDeterminant),
    complete: completeScorer(means, matrices, diagonal),
    partial: means.map((mean, part) => factorOf(part).partial(mean)),
  };
}
