import { addProduct, columnAt, laneSum, numberAt, STRIDE, span } from "./lanes/block";

const ROOTS = memory.data(<i32>STRIDE, 16);

function increase(address: usize, amount: f64): void {
  store<f64>(address, load<f64>(address) + amount);
}

function dot(a: usize, b: usize, end: usize): f64 {
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  for (let at: usize = 0; at < end; at += 64) {
    s0 = addProduct(s0, v128.load(a + at), v128.load(b + at));
    s1 = addProduct(s1, v128.load(a + at, 16), v128.load(b + at, 16));
    s2 = addProduct(s2, v128.load(a + at, 32), v128.load(b + at, 32));
    s3 = addProduct(s3, v128.load(a + at, 48), v128.load(b + at, 48));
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
    const second = v128.load(a, STRIDE);
    let x = v128.load(b);
    u0 = addProduct(u0, first, x);
    l0 = addProduct(l0, second, x);
    x = v128.load(b, STRIDE);
    u1 = addProduct(u1, first, x);
    l1 = addProduct(l1, second, x);
    x = v128.load(b, 2 * STRIDE);
    u2 = addProduct(u2, first, x);
    l2 = addProduct(l2, second, x);
    x = v128.load(b, 3 * STRIDE);
    u3 = addProduct(u3, first, x);
    l3 = addProduct(l3, second, x);
  }
  increase(upper, laneSum(u0));
  increase(upper + 8, laneSum(u1));
  increase(upper + 16, laneSum(u2));
  increase(upper + 24, laneSum(u3));
  increase(lower, laneSum(l0));
  increase(lower + 8, laneSum(l1));
  increase(lower + 16, laneSum(l2));
  increase(lower + 24, laneSum(l3));
}

/** Adds XᵀX to the lower triangle of a square matrix; cells above the diagonal mean nothing. */
function addProducts(block: usize, columns: i32, end: usize, matrix: usize): void {
  for (let i = 0; i < columns; i += 2) {
    const upper = numberAt(matrix, i * columns);
    const lower = numberAt(upper, columns);
    const paired = i + 1 < columns;
    let j = 0;
    for (; paired && j <= i && j + 4 <= columns; j += 4) {
      addTile(columnAt(block, i), columnAt(block, j), end, numberAt(upper, j), numberAt(lower, j));
    }
    for (; j <= i + 1; j++) {
      if (j <= i) increase(numberAt(upper, j), dot(columnAt(block, i), columnAt(block, j), end));
      if (paired) increase(numberAt(lower, j), dot(columnAt(block, i + 1), columnAt(block, j), end));
    }
  }
}

/** Writes input − origin, widens the extremes, and returns the sum of what it wrote. */
function shift(input: usize, end: usize, origin: f64, output: usize, least: usize, most: usize): f64 {
  const origins = f64x2.splat(origin);
  let low = v128.load64_splat(least);
  let high = v128.load64_splat(most);
  let sum = f64x2.splat(0);
  for (let at: usize = 0; at < end; at += 32) {
    const a = v128.load(input + at);
    const b = v128.load(input + at, 16);
    low = f64x2.pmin(low, f64x2.pmin(a, b));
    high = f64x2.pmax(high, f64x2.pmax(a, b));
    const first = f64x2.sub(a, origins);
    const second = f64x2.sub(b, origins);
    v128.store(output + at, first);
    v128.store(output + at, second, 16);
    sum = f64x2.add(sum, f64x2.add(first, second));
  }
  store<f64>(least, min(f64x2.extract_lane(low, 0), f64x2.extract_lane(low, 1)));
  store<f64>(most, max(f64x2.extract_lane(high, 0), f64x2.extract_lane(high, 1)));
  return laneSum(sum);
}

function subtract(cells: usize, end: usize, amount: f64): void {
  const amounts = f64x2.splat(amount);
  for (const last = cells + end; cells < last; cells += 64) {
    v128.store(cells, f64x2.sub(v128.load(cells), amounts));
    v128.store(cells, f64x2.sub(v128.load(cells, 16), amounts), 16);
    v128.store(cells, f64x2.sub(v128.load(cells, 32), amounts), 32);
    v128.store(cells, f64x2.sub(v128.load(cells, 48), amounts), 48);
  }
}

function multiply(cells: usize, end: usize, factors: usize): void {
  for (const last = cells + end; cells < last; cells += 32, factors += 32) {
    v128.store(cells, f64x2.mul(v128.load(cells), v128.load(factors)));
    v128.store(cells, f64x2.mul(v128.load(cells, 16), v128.load(factors, 16)), 16);
  }
}

/**
 * Adds a block, with its column of weights (0 for none), to running moments laid out as: total weight,
 * then the vectors origin, offset, min and max, then the scatter matrix. Rewrites the padding of both.
 */
export function addMoments(block: usize, columns: i32, rows: i32, weights: usize, moments: usize, spare: usize): void {
  const used = (<usize>rows) << 3;
  const end = span(rows);
  let weight = <f64>rows;
  if (weights) {
    memory.fill(weights + used, 0, end - used);
    let sum = f64x2.splat(0);
    for (let at: usize = 0; at < end; at += 16) {
      sum = f64x2.add(sum, v128.load(weights + at));
      v128.store(ROOTS + at, f64x2.sqrt(v128.load(weights + at)));
    }
    weight = laneSum(sum);
    if (weight === 0) return;
  }
  const before = load<f64>(moments);
  const share = weight / (before + weight);
  store<f64>(moments, before + weight);

  for (let column = 0; column < columns; column++) {
    const input = columnAt(block, column);
    const output = columnAt(spare, column);
    const origin = numberAt(moments, 1 + column);
    const offset = numberAt(origin, columns);
    const least = numberAt(offset, columns);
    const most = numberAt(least, columns);
    if (before === 0) {
      store<f64>(origin, load<f64>(input));
      store<f64>(least, load<f64>(input));
      store<f64>(most, load<f64>(input));
    }
    for (let at = used; at < end; at += 8) store<f64>(input + at, load<f64>(origin));
    const sum = shift(input, end, load<f64>(origin), output, least, most);
    const mean = (weights ? dot(output, weights, end) : sum) / weight;
    subtract(output, end, mean);
    if (weights) multiply(output, end, ROOTS);
    // One more row carries the scatter between the old mean and this block's: W w / (W + w) δ δᵀ.
    const gap = mean - load<f64>(offset);
    for (let at = used, last = span(rows + 1); at < last; at += 8) store<f64>(output + at, 0);
    store<f64>(output + used, gap * Math.sqrt(before * share));
    increase(offset, gap * share);
  }
  addProducts(spare, columns, span(rows + 1), numberAt(moments, 1 + 4 * columns));
}
