import { addProduct, columnAt, numberAt, STRIDE, span, splatAt } from "./lanes/block";

// A matrix is given two rows at a time, interleaved: a₀ b₀ a₁ b₁ …, with a row of zeros to make an even count.
// `spare` has room for 8 numbers for each column.

/** Writes 8 rows less the centre, column after column with no gap, so that they stay in the cache. */
function centreTile(cells: usize, columns: i32, centre: usize, tile: usize): void {
  for (const end = numberAt(centre, columns); centre < end; centre += 8, cells += STRIDE, tile += 64) {
    const middle = v128.load64_splat(centre);
    v128.store(tile, f64x2.sub(v128.load(cells), middle));
    v128.store(tile, f64x2.sub(v128.load(cells, 16), middle), 16);
    v128.store(tile, f64x2.sub(v128.load(cells, 32), middle), 32);
    v128.store(tile, f64x2.sub(v128.load(cells, 48), middle), 48);
  }
}

/** Multiplies 8 points by two rows of a matrix; adds the squares to the output, or stores the two columns. */
function multiplyTile(points: usize, pairs: usize, length: i32, output: usize, squares: bool): void {
  let a0 = f64x2.splat(0);
  let a1 = a0;
  let a2 = a0;
  let a3 = a0;
  let b0 = a0;
  let b1 = a0;
  let b2 = a0;
  let b3 = a0;
  const last = pairs + ((<usize>length) << 4);
  do {
    const a = v128.load64_splat(pairs);
    const b = v128.load64_splat(pairs, 8);
    let x = v128.load(points);
    a0 = addProduct(a0, a, x);
    b0 = addProduct(b0, b, x);
    x = v128.load(points, 16);
    a1 = addProduct(a1, a, x);
    b1 = addProduct(b1, b, x);
    x = v128.load(points, 32);
    a2 = addProduct(a2, a, x);
    b2 = addProduct(b2, b, x);
    x = v128.load(points, 48);
    a3 = addProduct(a3, a, x);
    b3 = addProduct(b3, b, x);
    pairs += 16;
    points += 64;
  } while (pairs < last);
  if (squares) {
    a0 = addProduct(addProduct(v128.load(output), a0, a0), b0, b0);
    a1 = addProduct(addProduct(v128.load(output, 16), a1, a1), b1, b1);
    a2 = addProduct(addProduct(v128.load(output, 32), a2, a2), b2, b2);
    a3 = addProduct(addProduct(v128.load(output, 48), a3, a3), b3, b3);
  } else {
    v128.store(output, b0, STRIDE);
    v128.store(output, b1, STRIDE + 16);
    v128.store(output, b2, STRIDE + 32);
    v128.store(output, b3, STRIDE + 48);
  }
  v128.store(output, a0);
  v128.store(output, a1, 16);
  v128.store(output, a2, 32);
  v128.store(output, a3, 48);
}

/** |W (x − centre)|² of each row, for a lower-triangular W whose pairs of rows stop at the diagonal. */
export function mahalanobis(
  block: usize,
  columns: i32,
  rows: i32,
  centre: usize,
  matrix: usize,
  spare: usize,
  output: usize,
): void {
  const end = span(rows);
  for (let at: usize = 0; at < end; at += 16) v128.store(output + at, f64x2.splat(0));
  for (let at: usize = 0; at < end; at += 64) {
    centreTile(block + at, columns, centre, spare);
    let pairs = matrix;
    for (let row = 0; row < columns; row += 2) {
      const length = min(row + 2, columns);
      multiplyTile(spare, pairs, length, output + at, true);
      pairs += (<usize>length) << 4;
    }
  }
}

/** Σ (scale (x − centre))² of each row: the Mahalanobis distance under a diagonal covariance. */
export function scaledDistances(
  block: usize,
  columns: i32,
  rows: i32,
  centre: usize,
  scales: usize,
  output: usize,
): void {
  for (let at: usize = 0, end = span(rows); at < end; at += 64) {
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    for (let column = 0, cells = block + at; column < columns; column++, cells += STRIDE) {
      const middle = splatAt(centre, column);
      const scale = splatAt(scales, column);
      let z = f64x2.mul(f64x2.sub(v128.load(cells), middle), scale);
      s0 = addProduct(s0, z, z);
      z = f64x2.mul(f64x2.sub(v128.load(cells, 16), middle), scale);
      s1 = addProduct(s1, z, z);
      z = f64x2.mul(f64x2.sub(v128.load(cells, 32), middle), scale);
      s2 = addProduct(s2, z, z);
      z = f64x2.mul(f64x2.sub(v128.load(cells, 48), middle), scale);
      s3 = addProduct(s3, z, z);
    }
    v128.store(output + at, s0);
    v128.store(output + at, s1, 16);
    v128.store(output + at, s2, 32);
    v128.store(output + at, s3, 48);
  }
}

/** A (x − centre) of each row, for A of `count` rows. Writes an even number of columns. */
export function project(
  block: usize,
  columns: i32,
  rows: i32,
  centre: usize,
  matrix: usize,
  count: i32,
  spare: usize,
  output: usize,
): void {
  for (let at: usize = 0, end = span(rows); at < end; at += 64) {
    centreTile(block + at, columns, centre, spare);
    for (let row = 0; row < count; row += 2) {
      multiplyTile(spare, numberAt(matrix, row * columns), columns, columnAt(output, row) + at, false);
    }
  }
}
