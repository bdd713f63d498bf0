/**
 * Lays a matrix out as simd/mahalanobis.ts reads it: two rows at a time, interleaved. The rows of a lower-triangular
 * one may end at the diagonal.
 */
export function rowPairs(matrix: readonly ArrayLike<number>[], shape: "full" | "lower-triangular"): Float64Array {
  const { length } = matrix;
  const widthAt = (row: number): number => (shape === "full" ? matrix[row].length : Math.min(length, row + 2));
  const starts = [0];
  for (let row = 0; row < length; row += 2) starts.push(starts[row / 2] + 2 * widthAt(row));
  const pairs = new Float64Array(starts[starts.length - 1]);
  matrix.forEach((cells, row) => {
    const first = starts[row >> 1] + (row % 2);
    const count = shape === "full" ? cells.length : row + 1;
    for (let column = 0; column < count; column++) pairs[first + 2 * column] = cells[column];
  });
  return pairs;
}
