// Running moments, in one pass. They are sums of y = x − centre and of its products, and the centre moves to the mean
// whenever the weight has doubled. So Σ w y² stays below three times the scatter, and taking the mean out costs no digits.
//
// The layout: the weight, and what it was when the centre last moved; for each column its centre, Σ w y, Σ w y², least
// and greatest value; then a square matrix with Σ w yᵢ yⱼ below its diagonal.
import { addProduct, laneSum, numberAt, span } from "./lanes/block";
import { addProducts, increase, PIECE_ROWS, pieceColumn } from "./lanes/products";

const SUM = 8;
const SQUARES = 16;
const LEAST = 24;
const MOST = 32;
/** The totals of one column, for sums that are not kept. */
const TRIAL = memory.data(40, 16);

function totalsAt(moments: usize, column: i32): usize {
  return numberAt(moments, 2 + 5 * column);
}

/** Writes y, and w y where there are weights, each padded with zeros, and adds them to a column's totals. */
function shiftColumn(input: usize, rows: i32, weights: usize, totals: usize, plain: usize, weighed: usize): void {
  const centres = v128.load64_splat(totals);
  let low = v128.load64_splat(totals, LEAST);
  let high = v128.load64_splat(totals, MOST);
  let sums = f64x2.splat(0);
  let squares = sums;
  let at: usize = 0;
  for (const end = (<usize>(rows & ~3)) << 3; at < end; at += 32) {
    const first = v128.load(input + at);
    const second = v128.load(input + at, 16);
    low = f64x2.pmin(f64x2.pmin(first, second), low);
    high = f64x2.pmax(f64x2.pmax(first, second), high);
    const a = f64x2.sub(first, centres);
    const b = f64x2.sub(second, centres);
    v128.store(plain + at, a);
    v128.store(plain + at, b, 16);
    let weighedA = a;
    let weighedB = b;
    if (weights) {
      weighedA = f64x2.mul(a, v128.load(weights + at));
      weighedB = f64x2.mul(b, v128.load(weights + at, 16));
      v128.store(weighed + at, weighedA);
      v128.store(weighed + at, weighedB, 16);
    }
    sums = f64x2.add(sums, f64x2.add(weighedA, weighedB));
    squares = f64x2.add(squares, addProduct(f64x2.mul(weighedA, a), weighedB, b));
  }
  let least = min(f64x2.extract_lane(low, 0), f64x2.extract_lane(low, 1));
  let most = max(f64x2.extract_lane(high, 0), f64x2.extract_lane(high, 1));
  let sum = laneSum(sums);
  let square = laneSum(squares);
  for (const used = (<usize>rows) << 3, end = span(rows); at < end; at += 8) {
    let y: f64 = 0;
    let weighedY: f64 = 0;
    if (at < used) {
      const x = load<f64>(input + at);
      least = min(least, x);
      most = max(most, x);
      y = x - load<f64>(totals);
      weighedY = weights ? y * load<f64>(weights + at) : y;
      sum += weighedY;
      square += weighedY * y;
    }
    store<f64>(plain + at, y);
    store<f64>(weighed + at, weighedY);
  }
  increase(totals + SUM, sum);
  increase(totals + SQUARES, square);
  store<f64>(totals, least, LEAST);
  store<f64>(totals, most, MOST);
}

/** Σ w (x − centre) */
function sumAbout(centre: f64, input: usize, rows: i32, weights: usize, spare: usize): f64 {
  store<f64>(TRIAL, centre);
  store<f64>(TRIAL, 0, SUM);
  shiftColumn(input, rows, weights, TRIAL, spare, spare);
  return load<f64>(TRIAL, SUM);
}

/** The row of the greatest weight. */
function heaviestRow(weights: usize, rows: i32): i32 {
  let heaviest = 0;
  for (let row = 0, most = 0.0; row < rows; row++) {
    const weight = load<f64>(numberAt(weights, row));
    if (weight <= most) continue;
    most = weight;
    heaviest = row;
  }
  return heaviest;
}

/** Moves each centre to where the mean will be once these rows have brought the weight to `after`. */
function moveCentres(
  block: usize,
  stride: usize,
  columns: i32,
  rows: i32,
  weights: usize,
  after: f64,
  moments: usize,
  spare: usize,
): void {
  const before = load<f64>(moments);
  const moves = pieceColumn(spare, 1);
  // The mean is measured from the old centre or the heaviest row, whichever weighs more: the other may lie so far
  // from it that rounding would hide the spread.
  const heaviest = weights ? heaviestRow(weights, rows) : 0;
  const outweighs = weights ? load<f64>(numberAt(weights, heaviest)) > before : false;
  for (let i = 0; i < columns; i++, block += stride) {
    const totals = totalsAt(moments, i);
    const value = load<f64>(numberAt(block, heaviest));
    if (before === 0) {
      store<f64>(totals, value);
      store<f64>(totals, value, LEAST);
      store<f64>(totals, value, MOST);
    }
    const old = load<f64>(totals);
    const oldSum = load<f64>(totals, SUM);
    const from = outweighs ? value : old;
    const centre = from + (oldSum + before * (old - from) + sumAbout(from, block, rows, weights, spare)) / after;
    store<f64>(totals, centre);
    if (before === 0) continue;
    // With the sums s taken about the new centres, each product falls by δᵢ sⱼ + (sᵢ + W δᵢ) δⱼ.
    const move = centre - old;
    store<f64>(numberAt(moves, i), move);
    increase(totals + SUM, -before * move);
    for (let j = 0; j <= i; j++) {
      const cell = j < i ? numberAt(totalsAt(moments, columns), i * columns + j) : totals + SQUARES;
      increase(cell, -(move * load<f64>(totalsAt(moments, j), SUM) + oldSum * load<f64>(numberAt(moves, j))));
    }
  }
  store<f64>(moments, after, 8);
}

/** Adds any number of rows, whose columns are `stride` bytes apart, with their weights (0 for none). */
export function addMoments(
  block: usize,
  stride: usize,
  columns: i32,
  count: i32,
  weights: usize,
  moments: usize,
  spare: usize,
): void {
  const weighed = weights ? pieceColumn(spare, columns) : spare;
  for (let pieces = (count + PIECE_ROWS - 1) / PIECE_ROWS; pieces > 0; pieces--) {
    const rows = min(count, (count / pieces + 7) & ~7);
    const after = load<f64>(moments) + (weights ? sumAbout(0, weights, rows, 0, spare) : <f64>rows);
    if (after > 2 * load<f64>(moments, 8)) moveCentres(block, stride, columns, rows, weights, after, moments, spare);
    store<f64>(moments, after);
    for (let column = 0; column < columns; column++) {
      const input = block + <usize>column * stride;
      const plain = pieceColumn(spare, column);
      shiftColumn(input, rows, weights, totalsAt(moments, column), plain, pieceColumn(weighed, column));
    }
    addProducts(weighed, spare, columns, span(rows), totalsAt(moments, columns));
    count -= rows;
    block = numberAt(block, rows);
    if (weights) weights = numberAt(weights, rows);
  }
}
