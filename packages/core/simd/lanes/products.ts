// Sums of products of columns: the part of a scatter matrix below its diagonal.
import { addProduct, firstLanes, laneSum, numberAt, secondLanes } from "./block";

/** The most rows whose products are taken at once: few enough to stay in the cache while they are read again and again. */
export const PIECE_ROWS = 256;
/** Bytes from one column of a piece to the next. */
export const PIECE_STRIDE: usize = (PIECE_ROWS + 8) * 8;

export function pieceColumn(piece: usize, index: i32): usize {
  return piece + <usize>index * PIECE_STRIDE;
}

export function increase(address: usize, amount: f64): void {
  store<f64>(address, load<f64>(address) + amount);
}

function addLaneSums(address: usize, a: v128, b: v128): void {
  v128.store(address, f64x2.add(v128.load(address), f64x2.add(firstLanes(a, b), secondLanes(a, b))));
}

function dot(a: usize, b: usize, end: usize): f64 {
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  for (const last = a + end; a < last; a += 64, b += 64) {
    s0 = addProduct(s0, v128.load(a), v128.load(b));
    s1 = addProduct(s1, v128.load(a, 16), v128.load(b, 16));
    s2 = addProduct(s2, v128.load(a, 32), v128.load(b, 32));
    s3 = addProduct(s3, v128.load(a, 48), v128.load(b, 48));
  }
  return laneSum(f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3)));
}

/** Adds the products of 2 columns from `a` with 4 from `b` to two rows of a matrix. */
function addTile(a: usize, b: usize, end: usize, upper: usize, lower: usize): void {
  let u0 = f64x2.splat(0);
  let u1 = u0;
  let u2 = u0;
  let u3 = u0;
  let l0 = u0;
  let l1 = u0;
  let l2 = u0;
  let l3 = u0;
  for (const last = a + end; a < last; a += 16, b += 16) {
    const first = v128.load(a);
    const second = v128.load(a, PIECE_STRIDE);
    let x = v128.load(b);
    u0 = addProduct(u0, first, x);
    l0 = addProduct(l0, second, x);
    x = v128.load(b, PIECE_STRIDE);
    u1 = addProduct(u1, first, x);
    l1 = addProduct(l1, second, x);
    x = v128.load(b, 2 * PIECE_STRIDE);
    u2 = addProduct(u2, first, x);
    l2 = addProduct(l2, second, x);
    x = v128.load(b, 3 * PIECE_STRIDE);
    u3 = addProduct(u3, first, x);
    l3 = addProduct(l3, second, x);
  }
  addLaneSums(upper, u0, u1);
  addLaneSums(upper + 16, u2, u3);
  addLaneSums(lower, l0, l1);
  addLaneSums(lower + 16, l2, l3);
}

/** Adds AᵀB to the cells below the diagonal of a square matrix; its other cells mean nothing. */
export function addProducts(a: usize, b: usize, columns: i32, end: usize, matrix: usize): void {
  for (let j = 0; j + 1 < columns; j += 4) {
    let i = j + 2;
    for (; i + 1 < columns; i += 2) {
      const upper = numberAt(matrix, i * columns + j);
      addTile(pieceColumn(a, i), pieceColumn(b, j), end, upper, numberAt(upper, columns));
    }
    // The tiles leave the cell at their top corner, and an odd last row.
    increase(numberAt(matrix, (j + 1) * columns + j), dot(pieceColumn(a, j + 1), pieceColumn(b, j), end));
    for (let k = j; i < columns && k < min(i, j + 4); k++) {
      increase(numberAt(matrix, i * columns + k), dot(pieceColumn(a, i), pieceColumn(b, k), end));
    }
  }
}
