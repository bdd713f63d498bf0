import type { Scorer } from "../density/scorer.ts";
import { sum } from "../numeric/arrays.ts";
import type { Vector, Whitening } from "../numeric/matrix.ts";
import { LOG_ROOT_TWO_PI } from "../numeric/standard-normal.ts";
import { rowPairs } from "../vector/row-pairs.ts";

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
