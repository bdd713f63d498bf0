import type { Scorer } from "../density/scorer.ts";
import { sum } from "../numeric/arrays.ts";
import type { Vector, Whitening } from "../numeric/matrix.ts";
import { LOG_ROOT_TWO_PI } from "../numeric/standard-normal.ts";
import { rowPairs } from "../vector/row-pairs.ts";
import { STRIDE } from "../vector/scratch.ts";
import { Conditional } from "./conditional.ts";

/** Writes the squared Mahalanobis distance of each row from the centre. */
export function distanceScorer(centre: Vector, whitening: Whitening): Scorer {
  let pairs: Float64Array | undefined;
  return (scratch) => {
    pairs ??= rowPairs(whitening.matrix, "lower-triangular");
    const [middle, matrix] = [scratch.store(centre), scratch.store(pairs)];
    const { length } = centre;
    return (input, rows, output) =>
      scratch.kernels.mahalanobis(input, length, rows, middle, matrix, scratch.spare(length), output);
  };
}

/**
 * Takes rows with missing cells, and writes three columns about the cells that each row has: their squared
 * Mahalanobis distance, log |Σ| of them, and how many they are. Ignored columns count for nothing.
 */
export function partialDistanceScorer(centre: Vector, whitening: Whitening): Scorer {
  const dimension = centre.length;
  const step = STRIDE / 8;
  let prepared: { conditional: Conditional; distances: Scorer } | undefined;
  return (scratch) => {
    prepared ??= {
      conditional: new Conditional(whitening),
      distances: distanceScorer(new Array(dimension).fill(0), whitening),
    };
    const { conditional } = prepared;
    const measure = prepared.distances(scratch);
    const point = new Float64Array(dimension);
    const completed = scratch.block(dimension);
    return (input, rows, output) => {
      const { numbers } = scratch;
      for (let row = 0; row < rows; row++) {
        let count = 0;
        for (let column = 0, at = input / 8 + row; column < dimension; column++, at += step) {
          const gap = numbers[at] - centre[column];
          const absent = Number.isNaN(gap);
          point[column] = absent ? 0 : gap;
          if (absent && whitening.matrix[column][column] !== 0) conditional.missing[count++] = column;
        }
        conditional.count = count;
        numbers[output / 8 + step + row] =
          count < whitening.rank ? whitening.logDeterminant + conditional.prepare() : 0;
        numbers[output / 8 + 2 * step + row] = whitening.rank - count;
        // The distance of the present cells is that of the row completed by its expected values.
        if (count < whitening.rank) conditional.fill(point);
        for (let column = 0, at = completed / 8 + row; column < dimension; column++, at += step) {
          numbers[at] = point[column];
        }
      }
      measure(completed, rows, output);
    };
  };
}

/** log N(x) = −distance² / 2 − log |Σ| / 2 − d log √(2π) */
export function normalScorer(mean: Vector, whitening: Whitening): Scorer {
  const distances = distanceScorer(mean, whitening);
  const constant = -whitening.logDeterminant / 2 - whitening.rank * LOG_ROOT_TWO_PI;
  return (scratch) => {
    const measure = distances(scratch);
    return (input, rows, output) => {
      measure(input, rows, output);
      scratch.kernels.affine(output, rows, -0.5, constant, output);
    };
  };
}

/** The same for rows with missing cells, which are integrated out. */
export function incompleteNormalScorer(mean: Vector, whitening: Whitening): Scorer {
  const distances = partialDistanceScorer(mean, whitening);
  return (scratch) => {
    const measure = distances(scratch);
    const terms = scratch.block(3);
    return (input, rows, output) => {
      measure(input, rows, terms);
      scratch.kernels.affine(terms + 2 * STRIDE, rows, 2 * LOG_ROOT_TWO_PI, 0, terms + 2 * STRIDE);
      scratch.kernels.add(terms + STRIDE, rows, terms);
      scratch.kernels.add(terms + 2 * STRIDE, rows, terms);
      scratch.kernels.affine(terms, rows, -0.5, 0, output);
    };
  };
}

/** The log density of independent normal columns; one without parameters is ignored. */
export function diagonalNormalScorer(columns: readonly ({ mean: number; sd: number } | undefined)[]): Scorer {
  const means = columns.map((column) => column?.mean ?? 0);
  const inverseSds = columns.map((column) => (column ? 1 / column.sd : 0));
  const constant = -sum(columns.map((column) => (column ? Math.log(column.sd) + LOG_ROOT_TWO_PI : 0)));
  return (scratch) => {
    const [centre, scales] = [scratch.store(means), scratch.store(inverseSds)];
    return (input, rows, output) => {
      scratch.kernels.scaledDistances(input, columns.length, rows, centre, scales, output);
      scratch.kernels.affine(output, rows, -0.5, constant, output);
    };
  };
}
