import { addProduct, laneSum, numberAt } from "./lanes/block";

// A symmetric or lower-triangular matrix is given as its lower triangle, row after row.

function rowAt(triangle: usize, row: i32): usize {
  return numberAt(triangle, (row * (row + 1)) >> 1);
}

function dot(a: usize, b: usize, length: i32): f64 {
  let first = f64x2.splat(0);
  let second = first;
  let at: usize = 0;
  for (const end = (<usize>(length & ~3)) << 3; at < end; at += 32) {
    first = addProduct(first, v128.load(a + at), v128.load(b + at));
    second = addProduct(second, v128.load(a + at, 16), v128.load(b + at, 16));
  }
  let total = laneSum(f64x2.add(first, second));
  for (const end = (<usize>length) << 3; at < end; at += 8) total += load<f64>(a + at) * load<f64>(b + at);
  return total;
}

/** into += factor × from */
function addMultiple(from: usize, length: i32, factor: f64, into: usize): void {
  const factors = f64x2.splat(factor);
  let at: usize = 0;
  for (const end = (<usize>(length & ~1)) << 3; at < end; at += 16) {
    v128.store(into + at, addProduct(v128.load(into + at), factors, v128.load(from + at)));
  }
  if (length & 1) store<f64>(into + at, load<f64>(into + at) + factor * load<f64>(from + at));
}

/**
 * Replaces a symmetric matrix by its Cholesky root L, and writes L⁻¹. It goes row by row, so a pivot that is
 * not positive spoils only the rows from there on, which are then not finite.
 */
export function inverseCholesky(triangle: usize, size: i32, inverse: usize): void {
  for (let i = 0; i < size; i++) {
    const row = rowAt(triangle, i);
    for (let j = 0; j < i; j++) {
      const cell = load<f64>(numberAt(row, j)) - dot(row, rowAt(triangle, j), j);
      store<f64>(numberAt(row, j), cell * load<f64>(numberAt(rowAt(inverse, j), j)));
    }
    const pivot = sqrt(load<f64>(numberAt(row, i)) - dot(row, row, i));
    store<f64>(numberAt(row, i), pivot);
    const own = rowAt(inverse, i);
    memory.fill(own, 0, (<usize>i) << 3);
    for (let k = 0; k < i; k++) addMultiple(rowAt(inverse, k), k + 1, -load<f64>(numberAt(row, k)) / pivot, own);
    store<f64>(numberAt(own, i), 1 / pivot);
  }
}
