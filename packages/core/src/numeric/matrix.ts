import { CholeskyDecomposition, WrapperMatrix1D } from "ml-matrix";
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
  const matrix: number[][] = [];
  for (let row = 0; row < size; row++) {
    const cells: number[] = [];
    for (let column = 0; column < size; column++) cells.push(cell(row, column));
    matrix.push(cells);
  }
  return matrix;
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

/** Where the cell in row i and column j ≤ i lies in a lower triangle that is kept row after row. */
export function cellAt(i: number, j: number): number {
  return (i * (i + 1)) / 2 + j;
}

/** L⁻¹ as a triangle, where L Lᵀ is the symmetric matrix with this one. From the first pivot that is not positive, its rows are not finite. */
export function inverseCholesky(triangle: Float64Array, size: number): Float64Array {
  const inverse = new Float64Array(triangle.length);
  if (size === 0 || triangle.some(Number.isNaN)) return inverse.fill(Number.NaN);
  const square = new Float64Array(size * size);
  for (let i = 0, cell = 0; i < size; i++) {
    for (let j = 0; j <= i; j++, cell++) {
      square[i * size + j] = triangle[cell];
      square[j * size + i] = triangle[cell];
    }
  }
  const root = new CholeskyDecomposition(new WrapperMatrix1D(square, { rows: size })).lowerTriangularMatrix;
  // Forward substitution, since a general inverse would pivot, and so spread one failed row over all.
  for (let i = 0, own = 0; i < size; own += ++i) {
    const scale = 1 / root.get(i, i);
    for (let k = 0, earlier = 0; k < i; earlier += ++k) {
      const factor = root.get(i, k) * scale;
      for (let j = 0; j <= k; j++) inverse[own + j] -= factor * inverse[earlier + j];
    }
    inverse[own + i] = scale;
  }
  return inverse;
}

/** The rows of L⁻¹, where L Lᵀ is the correlation matrix of the kept columns plus a ridge. Correlations have no units. */
function inverseRoot(covariance: Matrix, kept: readonly number[], ridge: number): Float64Array[] {
  const sds = kept.map((column) => Math.sqrt(covariance[column][column]));
  const correlation = new Float64Array(cellAt(kept.length, 0));
  for (let i = 0; i < kept.length; i++) {
    for (let j = 0; j < i; j++) correlation[cellAt(i, j)] = covariance[kept[i]][kept[j]] / sds[i] / sds[j];
    correlation[cellAt(i, i)] = 1 + ridge;
  }
  const inverse = inverseCholesky(correlation, kept.length);
  return kept.map((_, i) => inverse.subarray(cellAt(i, 0), cellAt(i + 1, 0)));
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
