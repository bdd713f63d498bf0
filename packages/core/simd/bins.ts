import { itemAt, numberAt, ROUNDER } from "./lanes/block";

function searchEdges(x: f64, edges: usize, count: i32): i32 {
  if (!(x >= load<f64>(edges) && x <= load<f64>(numberAt(edges, count)))) return -1;
  let low = 0;
  for (let high = count; high - low > 1; ) {
    const middle = (low + high) >>> 1;
    const above = x >= load<f64>(numberAt(edges, middle));
    low = select(middle, low, above);
    high = select(high, middle, above);
  }
  return low;
}

/** The bin of x among `count`, or −1. Arithmetic guesses it, and the edges have the last word. */
function binOf(x: f64, edges: usize, count: i32, low: f64, binsPerUnit: f64): i32 {
  const guess = <i32>reinterpret<i64>((x - low) * binsPerUnit - 0.5 + ROUNDER);
  if (<u32>guess < <u32>count) {
    const edge = numberAt(edges, guess);
    if (x >= load<f64>(edge) && x < load<f64>(edge, 8)) return guess;
  }
  return searchEdges(x, edges, count);
}

/** Writes the bin of each value as a 32-bit number, `step` of them apart. */
export function locateBins(input: usize, rows: i32, edges: usize, count: i32, output: usize, step: i32): void {
  const low = load<f64>(edges);
  const binsPerUnit = <f64>count / (load<f64>(numberAt(edges, count)) - low);
  for (let row = 0; row < rows; row++) {
    store<i32>(itemAt(output, row * step), binOf(load<f64>(numberAt(input, row)), edges, count, low, binsPerUnit));
  }
}

/** Adds each value's weight (1 if `weights` is 0) to its bin's count. The first count is of the values outside. */
export function countInBins(input: usize, rows: i32, weights: usize, edges: usize, count: i32, counts: usize): void {
  const low = load<f64>(edges);
  const binsPerUnit = <f64>count / (load<f64>(numberAt(edges, count)) - low);
  for (let at: usize = 0, end = (<usize>rows) << 3; at < end; at += 8) {
    const cell = numberAt(counts, 1 + binOf(load<f64>(input + at), edges, count, low, binsPerUnit));
    store<f64>(cell, load<f64>(cell) + (weights !== 0 ? load<f64>(weights + at) : 1));
  }
}

/**
 * Adds the weight of each whole number below `size` to one of its four counts, in turn, so that a row need not wait for
 * the one before. Moves the other values, and their weights unless those are at 0, to the front, and gives how many they are.
 */
export function countWholes(input: usize, rows: i32, weights: usize, size: i32, counts: usize): i32 {
  let left = 0;
  for (let at: usize = 0, end = (<usize>rows) << 3; at < end; at += 8) {
    const x = load<f64>(input + at);
    const weight = weights !== 0 ? load<f64>(weights + at) : 1;
    const rounded = x + ROUNDER;
    const index = reinterpret<u64>(rounded) - reinterpret<u64>(ROUNDER);
    if (index < <u64>size && rounded - ROUNDER === x) {
      const cell = counts + ((<usize>index) << 5) + (at & 24);
      store<f64>(cell, load<f64>(cell) + weight);
    } else {
      if (weights !== 0) store<f64>(numberAt(weights, left), weight);
      store<f64>(numberAt(input, left++), x);
    }
  }
  return left;
}

/** Widens the two numbers at `ends` to hold every value that is not NaN. Rewrites the padding. */
export function widenEnds(input: usize, rows: i32, ends: usize): void {
  let least = v128.load64_splat(ends);
  let most = v128.load64_splat(ends, 8);
  let otherLeast = least;
  let otherMost = most;
  for (let row = rows; row & 3; row++) store<f64>(numberAt(input, row), NaN);
  for (let at = input, end = numberAt(input, rows); at < end; at += 32) {
    least = f64x2.pmin(least, v128.load(at));
    most = f64x2.pmax(most, v128.load(at));
    otherLeast = f64x2.pmin(otherLeast, v128.load(at, 16));
    otherMost = f64x2.pmax(otherMost, v128.load(at, 16));
  }
  least = f64x2.pmin(least, otherLeast);
  most = f64x2.pmax(most, otherMost);
  store<f64>(ends, min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1)));
  store<f64>(ends, max(f64x2.extract_lane(most, 0), f64x2.extract_lane(most, 1)), 8);
}

/** Moves the values with from ≤ x < to, and their weights unless those are at 0, to the front. Gives how many they are. */
export function keepBetween(input: usize, rows: i32, weights: usize, from: f64, to: f64): i32 {
  const froms = f64x2.splat(from);
  const tos = f64x2.splat(to);
  let kept = 0;
  for (let first = 0; first < rows; first += 4) {
    const a = v128.load(numberAt(input, first));
    const b = v128.load(numberAt(input, first), 16);
    const inA = v128.and(f64x2.ge(a, froms), f64x2.lt(a, tos));
    if (!v128.any_true(v128.or(inA, v128.and(f64x2.ge(b, froms), f64x2.lt(b, tos))))) continue;
    for (let row = first; row < min(rows, first + 4); row++) {
      const x = load<f64>(numberAt(input, row));
      store<f64>(numberAt(input, kept), x);
      if (weights !== 0) store<f64>(numberAt(weights, kept), load<f64>(numberAt(weights, row)));
      kept += i32(x >= from) & i32(x < to);
    }
  }
  return kept;
}
