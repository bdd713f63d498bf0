// A block holds up to 2,048 rows, column after column. Loops run on to the next multiple of 8 rows, so
// they need no remainder; what they compute there is never read. Addresses are in bytes.

/** Bytes from one column to the next: a little more than is needed, so that columns fall in different cache sets. */
export const STRIDE: usize = 2088 * 8;

/** 1.5 × 2⁵²: adding it rounds to a whole number, and leaves that in the low bits. */
export const ROUNDER = 6755399441055744.0;

/** The bytes that the loops cover in a column of this many rows. */
export function span(rows: i32): usize {
  return (<usize>((rows + 7) & ~7)) << 3;
}

export function columnAt(block: usize, index: i32): usize {
  return block + <usize>index * STRIDE;
}

export function numberAt(vector: usize, index: i32): usize {
  return vector + ((<usize>index) << 3);
}

/** In a list of 32-bit numbers. */
export function itemAt(list: usize, index: i32): usize {
  return list + ((<usize>index) << 2);
}

export function splatAt(vector: usize, index: i32): v128 {
  return v128.load64_splat(numberAt(vector, index));
}

const HELD = memory.data(16, 16);

/**
 * A value that a loop uses. V8 moves the making of such a value into the loop, where it is then made again and again;
 * one that has passed through memory is made once.
 */
export function held(vector: v128): v128 {
  v128.store(HELD, vector);
  return v128.load(HELD);
}

/** A number in both lanes, for a loop. */
export function both(value: f64): v128 {
  return held(f64x2.splat(value));
}

export function laneSum(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** The first lane of each vector. */
export function firstLanes(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}

export function secondLanes(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}

/** The numbers at two addresses. */
export function pairFrom(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

/** sum + a b, in two roundings: a fused one would differ between processors. */
export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}
