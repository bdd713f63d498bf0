// A symmetric or lower-triangular matrix as its lower triangle, row after row.
import { withScratch } from "./scratch.ts";

/** Where the cell in row i and column j ≤ i lies. */
export function cellAt(i: number, j: number): number {
  return (i * (i + 1)) / 2 + j;
}

/** L⁻¹, where L Lᵀ is the matrix. From the first pivot that is not positive, its rows are not finite. */
export function inverseCholesky(triangle: Float64Array, size: number): Float64Array {
  return withScratch((scratch) => {
    const [root, inverse] = [scratch.store(triangle), scratch.reserve(triangle.length)];
    scratch.kernels.inverseCholesky(root, size, inverse);
    return scratch.numbers.slice(inverse / 8, inverse / 8 + triangle.length);
  });
}
