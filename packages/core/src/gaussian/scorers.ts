import { type Scorer, withBlock } from "../density/scorer.ts";
import { range, sum } from "../numeric/arrays.ts";
import type { Vector, Whitening } from "../numeric/matrix.ts";
import { LOG_ROOT_TWO_PI } from "../numeric/standard-normal.ts";
import { once } from "../once.ts";
import { rowPairs } from "../vector/row-pairs.ts";
import { STRIDE } from "../vector/scratch.ts";
import { conditionalOf } from "./conditional.ts";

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
  const { matrix, rank, logDeterminant } = whitening;
  const step = STRIDE / 8;
  const centred = once(() => distanceScorer(range(dimension).fill(0), whitening));
  return (scratch) => {
    const conditional = conditionalOf(whitening);
    const measure = centred()(scratch);
    const point = new Float64Array(dimension);
    return withBlock(dimension, (input, rows, output, completed) => {
      for (let column = 0; column < dimension; column++) {
        scratch.kernels.affine(input + column * STRIDE, rows, 1, -centre[column], completed + column * STRIDE);
      }
      const { numbers } = scratch;
      const [cells, logDeterminants, counts] = [completed / 8, output / 8 + step, output / 8 + 2 * step];
      for (let row = 0; row < rows; row++) {
        let count = 0;
        for (let column = 0, at = cells + row; column < dimension; column++, at += step) {
          if (!Number.isNaN(numbers[at])) continue;
          numbers[at] = 0;
          if (matrix[column][column] !== 0) conditional.missing[count++] = column;
        }
        numbers[counts + row] = rank - count;
        numbers[logDeterminants + row] = count < rank ? logDeterminant : 0;
        if (count === 0 || count === rank) continue;
        conditional.count = count;
        numbers[logDeterminants + row] += conditional.prepare();
        // The distance of the present cells is that of the row completed by its expected values.
        for (let column = 0; column < dimension; column++) point[column] = numbers[cells + column * step + row];
        conditional.fill(point);
        for (let at = 0; at < count; at++) {
          numbers[cells + conditional.missing[at] * step + row] = point[conditional.missing[at]];
        }
      }
      measure(completed, rows, output);
    });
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
    return withBlock(3, (input, rows, output, terms) => {
      measure(input, rows, terms);
      scratch.kernels.affine(terms + 2 * STRIDE, rows, 2 * LOG_ROOT_TWO_PI, 0, terms + 2 * STRIDE);
      scratch.kernels.add(terms + STRIDE, rows, terms);
      scratch.kernels.add(terms + 2 * STRIDE, rows, terms);
      scratch.kernels.affine(terms, rows, -0.5, 0, output);
    });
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
