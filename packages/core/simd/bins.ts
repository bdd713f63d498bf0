import { both, firstLanes, held, itemAt, numberAt, ROUNDER, secondLanes } from "./lanes/block";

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

/** ROUNDER plus the bin, from 1, in which each value would lie if the bins were equal. */
function guessed(x: v128, low: v128, binsPerUnit: v128, first: v128, last: v128, rounder: v128): v128 {
  return f64x2.add(f64x2.ceil(f64x2.pmin(last, f64x2.pmax(first, f64x2.mul(f64x2.sub(x, low), binsPerUnit)))), rounder);
}

/** Whether each value lies between the edges of its guess. */
function confirmed(x: v128, guess: v128, edges: usize): v128 {
  const a = v128.load(numberAt(edges - 8, i32x4.extract_lane(guess, 0)));
  const b = v128.load(numberAt(edges - 8, i32x4.extract_lane(guess, 2)));
  return v128.and(f64x2.ge(x, firstLanes(a, b)), f64x2.lt(x, secondLanes(a, b)));
}

/**
 * Gives each value its bin among `count`, from 1, or 0 for none. That becomes the last digit, in base count + 1, of the
 * row's 32-bit place. Arithmetic guesses the bin, and the edges have the last word.
 */
export function appendBins(input: usize, rows: i32, edges: usize, count: i32, places: usize): void {
  const low = v128.load64_splat(edges);
  const binsPerUnit = both(<f64>count / (load<f64>(numberAt(edges, count)) - load<f64>(edges)));
  const first = both(0.5);
  const last = both(<f64>count - 0.5);
  const rounder = both(ROUNDER);
  const base = held(i32x4.splat(count + 1));
  for (const end = numberAt(input, rows); input < end; input += 32, places += 16) {
    const x = v128.load(input);
    const y = v128.load(input, 16);
    const a = guessed(x, low, binsPerUnit, first, last, rounder);
    const b = guessed(y, low, binsPerUnit, first, last, rounder);
    const shifted = i32x4.mul(v128.load(places), base);
    if (i64x2.bitmask(v128.and(confirmed(x, a, edges), confirmed(y, b, edges))) === 3) {
      v128.store(places, i32x4.add(shifted, v128.shuffle<i32>(a, b, 0, 2, 4, 6)));
      continue;
    }
    v128.store(places, shifted);
    for (let at = 0; at < 4; at++) {
      const place = itemAt(places, at);
      store<i32>(place, load<i32>(place) + 1 + searchEdges(load<f64>(numberAt(input, at)), edges, count));
    }
  }
}

/**
 * Writes the 32-bit place of each whole number below `size`: one of four that it has, in turn, so that counting a row need
 * not wait for the one before. Any other value takes those of `size`. Tells whether there was none, in the padding either.
 */
export function placeWholes(input: usize, rows: i32, size: i32, places: usize): bool {
  const zeros = both(0);
  const last = both(<f64>(size - 1));
  const rounder = both(ROUNDER);
  const others = held(i32x4.splat(size));
  const turns = held(i32x4(0, 1, 2, 3));
  let all = i32x4.splat(-1);
  for (const end = numberAt(input, rows); input < end; input += 32, places += 16) {
    const x = v128.load(input);
    const y = v128.load(input, 16);
    const a = f64x2.add(f64x2.pmin(f64x2.pmax(x, zeros), last), rounder);
    const b = f64x2.add(f64x2.pmin(f64x2.pmax(y, zeros), last), rounder);
    const whole = v128.shuffle<i32>(f64x2.eq(f64x2.sub(a, rounder), x), f64x2.eq(f64x2.sub(b, rounder), y), 0, 2, 4, 6);
    all = v128.and(all, whole);
    v128.store(
      places,
      v128.or(i32x4.shl(v128.bitselect(v128.shuffle<i32>(a, b, 0, 2, 4, 6), others, whole), 2), turns),
    );
  }
  return i32x4.all_true(all);
}

/** Adds each row's weight (1 if `weights` is 0) to the count at its 32-bit place. */
export function countPlaces(places: usize, rows: i32, weights: usize, counts: usize): void {
  const one = f64x2.extract_lane(both(1), 0);
  for (const end = itemAt(places, rows); places < end; places += 4) {
    const cell = numberAt(counts, load<i32>(places));
    if (weights) {
      store<f64>(cell, load<f64>(cell) + load<f64>(weights));
      weights += 8;
    } else store<f64>(cell, load<f64>(cell) + one);
  }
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
  const froms = both(from);
  const tos = both(to);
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
