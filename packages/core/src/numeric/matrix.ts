import { CholeskyDecomposition } from "ml-matrix";
import { dot, others, pick, range } from "./arrays.ts";

/** One number for each column. */
export type Vector = readonly number[];
/** A matrix as its rows. */
export type Matrix = readonly Vector[];

/** A column counts as following from earlier ones when they leave less than this share of its variance. */
const LEAST_OWN_VARIANCE = 1e-10;

/** A lower-triangular W with W Σ Wᵀ = I, so that |W (x − mean)| is the Mahalanobis distance. */
export interface Whitening {
  /** Zero in the rows and columns of what is ignored. */
  readonly matrix: Matrix;
  /** log |Σ| over the columns that are not ignored. */
  readonly logDeterminant: number;
  /** How many columns are not ignored. */
  readonly rank: number;
}

/** The square matrix with these cells. */
export function squareMatrix(size: number, cell: (row: number, column: number) => number): number[][] {
  const indices = range(size);
  return indices.map((row) => indices.map((column) => cell(row, column)));
}

/** The matrix with every cell multiplied. */
export function scaled(matrix: Matrix, factor: number): number[][] {
  return matrix.map((row) => row.map((cell) => cell * factor));
}

/** (1 − share) from + share toward */
export function blend(from: Matrix, toward: Matrix, share: number): number[][] {
  return squareMatrix(from.length, (i, j) => (1 - share) * from[i][j] + share * toward[i][j]);
}

/** The rows and columns at these indices. */
export function submatrix(matrix: Matrix, kept: readonly number[]): number[][] {
  return kept.map((row) => pick(matrix[row], kept));
}

/** A v */
export function multiply(matrix: Matrix, vector: Vector): number[] {
  return matrix.map((row) => dot(row, vector));
}

/** The matrix with rows and columns exchanged. */
export function transposed(matrix: Matrix): number[][] {
  return range(matrix[0]?.length ?? 0).map((column) => matrix.map((row) => row[column]));
}

/** L⁻¹, where L Lᵀ is the correlation matrix of the kept columns plus a ridge. Correlations have no units. */
function inverseRoot(covariance: Matrix, kept: readonly number[], ridge: number): number[][] {
  if (kept.length === 0) return [];
  const sds = kept.map((column) => Math.sqrt(covariance[column][column]));
  const correlation = squareMatrix(kept.length, (i, j) => {
    const [low, high] = i < j ? [i, j] : [j, i];
    return i === j ? 1 + ridge : covariance[kept[high]][kept[low]] / sds[high] / sds[low];
  });
  const root = new CholeskyDecomposition(correlation).lowerTriangularMatrix;
  // Forward substitution, so that a failed pivot spoils only the rows from there on.
  const inverse = squareMatrix(kept.length, (i, j) => (i === j ? 1 : 0));
  inverse.forEach((row, i) => {
    for (let k = 0; k < i; k++) {
      const factor = root.get(i, k);
      const earlier = inverse[k];
      for (let j = 0; j <= k; j++) row[j] -= factor * earlier[j];
    }
    for (let j = 0; j <= i; j++) row[j] /= root.get(i, i);
  });
  return inverse;
}

/** The whitening of a covariance over the columns not ignored, or undefined where it is singular there. */
export function whiten(covariance: Matrix, ignored: readonly number[] = []): Whitening | undefined {
  const kept = others(covariance.length, ignored);
  const variances = kept.map((column) => covariance[column][column]);
  if (!variances.every((variance) => variance > 0 && variance < Infinity)) return undefined;
  const inverse = inverseRoot(covariance, kept, 0);
  if (!inverse.every((row) => dot(row, row) * LEAST_OWN_VARIANCE < 1)) return undefined;
  const matrix = squareMatrix(covariance.length, () => 0);
  let logDeterminant = 0;
  inverse.forEach((row, i) => {
    for (let j = 0; j <= i; j++) matrix[kept[i]][kept[j]] = row[j] / Math.sqrt(variances[j]);
    logDeterminant -= 2 * Math.log(matrix[kept[i]][kept[i]]);
  });
  return { matrix, logDeterminant, rank: kept.length };
}

/** The columns, other than those ignored, that are linear combinations of earlier ones. All must vary. */
export function redundantColumns(covariance: Matrix, ignored: readonly number[]): number[] {
  // A small ridge carries the factoring past each such column, and leaves its row with length² 1 / ridge.
  const kept = others(covariance.length, ignored);
  const inverse = inverseRoot(covariance, kept, LEAST_OWN_VARIANCE / 100);
  return kept.filter((_, i) => !(dot(inverse[i], inverse[i]) * LEAST_OWN_VARIANCE < 0.5));
}
