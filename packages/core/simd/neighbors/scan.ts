// In many dimensions no tree prunes, so every point is looked at: first roughly, rounded to 16-bit whole numbers
// at eight products an instruction, and then exactly if the rough distance cannot rule it out. The result is exact.
// The dimension is even. Rounded points lie in groups of 8: their squared lengths, then for each pair of columns
// the pair of each point.
import { addProduct, itemAt, laneSum, numberAt } from "../lanes/block";
import { Nearest, place, review, settle, startSearch } from "./parts/nearest";

let rows: usize = 0;
let rounded: usize = 0;
let centre: usize = 0;
/** Whole numbers in one unit of distance, and the largest: no squared distance may pass 2³¹. */
let density: f64 = 0;
let largest: f64 = 0;
/** Four rounded queries, each as its squared length and its pairs. */
let tile: usize = 0;
/** The rough squared distances of all points from the first of those queries, then from the next. */
let rough: usize = 0;

/** Says where the points lie, row after row and rounded. Whole numbers cover `reach` to either side of the centre. */
export function useScan(
  rowsAt: usize,
  roundedAt: usize,
  centreAt: usize,
  reach: f64,
  tileAt: usize,
  roughAt: usize,
): void {
  rows = rowsAt;
  rounded = roundedAt;
  centre = centreAt;
  largest = floor(sqrt(2147483646.0 / <f64>(4 * Nearest.dimension)));
  density = largest / reach;
  tile = tileAt;
  rough = roughAt;
}

/** Writes a row's squared length and its pairs, `step` bytes apart. A value out of reach is moved in, which only shortens distances. */
function roundRow(row: usize, output: usize, step: usize): void {
  let length = 0;
  for (let at: usize = 0, pair = output + step; at < (<usize>Nearest.dimension) << 3; at += 16, pair += step) {
    const gap = f64x2.mul(f64x2.sub(v128.load(row + at), v128.load(centre + at)), v128.load(Nearest.scales + at));
    const inside = f64x2.pmin(
      f64x2.pmax(f64x2.mul(gap, f64x2.splat(density)), f64x2.splat(-largest)),
      f64x2.splat(largest),
    );
    const whole = i32x4.trunc_sat_f64x2_s_zero(f64x2.nearest(inside));
    const halves = i16x8.narrow_i32x4_s(whole, whole);
    store<i32>(pair, i32x4.extract_lane(halves, 0));
    length += i32x4.extract_lane(i32x4.dot_i16x8_s(halves, halves), 0);
  }
  store<i32>(output, length);
}

/** Rounds all the points. */
export function buildScan(): void {
  const words = (Nearest.dimension >> 1) + 1;
  for (let row = 0; row < Nearest.size; row++) {
    roundRow(numberAt(rows, row * Nearest.dimension), itemAt(rounded, (row & ~7) * words + (row & 7)), 32);
  }
}

/** Writes |p|² + |q|² − 2 p·q of 8 points. */
function storeGroup(output: usize, group: usize, query: usize, first: v128, second: v128): void {
  const length = v128.load32_splat(query);
  v128.store(output, i32x4.sub(i32x4.add(v128.load(group), length), i32x4.shl(first, 1)));
  v128.store(output, i32x4.sub(i32x4.add(v128.load(group, 16), length), i32x4.shl(second, 1)), 16);
}

/** Finds the rough distances of all points from four queries, which lie row after row. */
export function measureRoughly(queries: usize): void {
  const queryBytes = (<usize>(Nearest.dimension + 2)) << 1;
  const rowBytes = (<usize>((Nearest.size + 7) & ~7)) << 2;
  const first = tile;
  for (let lane = 0; lane < 4; lane++)
    roundRow(numberAt(queries, lane * Nearest.dimension), first + <usize>lane * queryBytes, 4);
  for (let output = rough, end = output + rowBytes, points = rounded; output < end; output += 32) {
    const group = points;
    let a0 = i32x4.splat(0);
    let a1 = a0;
    let b0 = a0;
    let b1 = a0;
    let c0 = a0;
    let c1 = a0;
    let d0 = a0;
    let d1 = a0;
    points += 32;
    for (let at = first + 4, last = first + queryBytes; at < last; at += 4, points += 32) {
      const low = v128.load(points);
      const high = v128.load(points, 16);
      let pair = v128.load32_splat(at);
      a0 = i32x4.add(a0, i32x4.dot_i16x8_s(low, pair));
      a1 = i32x4.add(a1, i32x4.dot_i16x8_s(high, pair));
      pair = v128.load32_splat(at + queryBytes);
      b0 = i32x4.add(b0, i32x4.dot_i16x8_s(low, pair));
      b1 = i32x4.add(b1, i32x4.dot_i16x8_s(high, pair));
      pair = v128.load32_splat(at + 2 * queryBytes);
      c0 = i32x4.add(c0, i32x4.dot_i16x8_s(low, pair));
      c1 = i32x4.add(c1, i32x4.dot_i16x8_s(high, pair));
      pair = v128.load32_splat(at + 3 * queryBytes);
      d0 = i32x4.add(d0, i32x4.dot_i16x8_s(low, pair));
      d1 = i32x4.add(d1, i32x4.dot_i16x8_s(high, pair));
    }
    storeGroup(output, group, first, a0, a1);
    storeGroup(output + rowBytes, group, first + queryBytes, b0, b1);
    storeGroup(output + 2 * rowBytes, group, first + 2 * queryBytes, c0, c1);
    storeGroup(output + 3 * rowBytes, group, first + 3 * queryBytes, d0, d1);
  }
}

function exactDistance(query: usize, point: i32): f64 {
  const row = numberAt(rows, point * Nearest.dimension);
  const scales = Nearest.scales;
  let total = f64x2.splat(0);
  for (let at: usize = 0, end = (<usize>Nearest.dimension) << 3; at < end; at += 16) {
    const gap = f64x2.mul(f64x2.sub(v128.load(row + at), v128.load(query + at)), v128.load(scales + at));
    total = addProduct(total, gap, gap);
  }
  return laneSum(total);
}

/** A bit for each of 8 rough distances that is at most the limit. */
function withinLimit(values: usize, limit: v128): i32 {
  return (
    i16x8.bitmask(
      i16x8.narrow_i32x4_s(i32x4.gt_s(v128.load(values), limit), i32x4.gt_s(v128.load(values, 16), limit)),
    ) ^ 255
  );
}

/** Skips ahead, 32 points at a time, while no rough distance is within the limit. */
function skipFar(values: usize, first: i32, size: i32, limit: v128): i32 {
  for (let at = itemAt(values, first); first + 32 < size; first += 32, at += 128) {
    const a = i32x4.min_s(
      i32x4.min_s(v128.load(at), v128.load(at, 16)),
      i32x4.min_s(v128.load(at, 32), v128.load(at, 48)),
    );
    const b = i32x4.min_s(
      i32x4.min_s(v128.load(at, 64), v128.load(at, 80)),
      i32x4.min_s(v128.load(at, 96), v128.load(at, 112)),
    );
    if (!i32x4.all_true(i32x4.gt_s(i32x4.min_s(a, b), limit))) break;
  }
  return first;
}

function limitOf(squared: f64): v128 {
  return i32x4.splat(<i32>min(squared, 2147483647.0));
}

/** As `searchTree`, for the query in this lane of those last measured. */
export function searchScan(query: usize, lane: i32, k: f64): f64 {
  const size = Nearest.size;
  const values = itemAt(rough, lane * ((size + 7) & ~7));
  startSearch(k);
  for (let first = 0, limit = limitOf(Infinity); first < size; first += 8) {
    if ((first & 31) === 0) first = skipFar(values, first, size, limit);
    let within = withinLimit(itemAt(values, first), limit);
    if (within === 0) continue;
    for (; within !== 0 && first + ctz(within) < size; within &= within - 1) {
      const point = first + ctz(within);
      place(Nearest.count++, <f64>load<i32>(itemAt(values, point)), point);
    }
    review();
    limit = limitOf(Nearest.bound);
  }
  settle();
  const seen = Nearest.bound;
  for (let at = 0; at < Nearest.count; at++) {
    store<f64>(numberAt(Nearest.distances, at), exactDistance(query, load<i32>(itemAt(Nearest.points, at))));
  }
  settle();
  // Rounding both ends lengthens a distance by √d at most.
  const reach = sqrt(Nearest.bound) * density + sqrt(<f64>Nearest.dimension) + 1;
  for (let first = 0, limit = limitOf(reach * reach); first < size; first += 8) {
    if ((first & 31) === 0) first = skipFar(values, first, size, limit);
    for (let within = withinLimit(itemAt(values, first), limit); within !== 0; within &= within - 1) {
      const point = first + ctz(within);
      if (point >= size || <f64>load<i32>(itemAt(values, point)) <= seen) continue;
      const distance = exactDistance(query, point);
      if (distance <= Nearest.bound) place(Nearest.count++, distance, point);
      review();
    }
  }
  return settle();
}
