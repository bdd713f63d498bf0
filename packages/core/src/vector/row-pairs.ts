import type { Matrix } from "../numeric/matrix.ts";

/** Lays a matrix out as simd/mahalanobis.ts reads it: two rows at a time, interleaved. */
export function rowPairs(matrix: Matrix, shape: "full" | "lower-triangular"): Float64Array {
  const cells: number[] = [];
  for (let row = 0; row < matrix.length; row += 2) {
    const length = Math.min(matrix[row].length, shape === "full" ? Infinity : row + 2);
    for (let column = 0; column < length; column++) cells.push(matrix[row][column], matrix[row + 1]?.[column] ?? 0);
  }
  return new Float64Array(cells);
}
