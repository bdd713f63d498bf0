// With elementwise.ts, the steps from which src/vector/lanes.ts builds formulas.
import { addProduct, both, held, laneSum, span } from "./lanes/block";

/** output = (input − centre) × factor */
export function centred(input: usize, rows: i32, centre: f64, factor: f64, output: usize): void {
  const centres = both(centre);
  const factors = both(factor);
  for (let at: usize = 0, end = span(rows); at < end; at += 32) {
    v128.store(output + at, f64x2.mul(f64x2.sub(v128.load(input + at), centres), factors));
    v128.store(output + at, f64x2.mul(f64x2.sub(v128.load(input + at, 16), centres), factors), 16);
  }
}

/** output = a × aFactor + b × bFactor + shift */
export function combination(
  a: usize,
  aFactor: f64,
  b: usize,
  bFactor: f64,
  shift: f64,
  rows: i32,
  output: usize,
): void {
  const aFactors = both(aFactor);
  const bFactors = both(bFactor);
  const shifts = both(shift);
  for (let at: usize = 0, end = span(rows); at < end; at += 16) {
    const first = addProduct(shifts, aFactors, v128.load(a + at));
    v128.store(output + at, addProduct(first, bFactors, v128.load(b + at)));
  }
}

export function products(a: usize, b: usize, rows: i32, output: usize): void {
  for (let at: usize = 0, end = span(rows); at < end; at += 32) {
    v128.store(output + at, f64x2.mul(v128.load(a + at), v128.load(b + at)));
    v128.store(output + at, f64x2.mul(v128.load(a + at, 16), v128.load(b + at, 16)), 16);
  }
}

/** output = 1 / (input + shift) */
export function reciprocals(input: usize, rows: i32, shift: f64, output: usize): void {
  const ones = both(1);
  const shifts = both(shift);
  for (let at: usize = 0, end = span(rows); at < end; at += 16) {
    v128.store(output + at, f64x2.div(ones, f64x2.add(v128.load(input + at), shifts)));
  }
}

export function squareRoots(input: usize, rows: i32, output: usize): void {
  for (let at: usize = 0, end = span(rows); at < end; at += 16)
    v128.store(output + at, f64x2.sqrt(v128.load(input + at)));
}

export function magnitudes(input: usize, rows: i32, output: usize): void {
  for (let at: usize = 0, end = span(rows); at < end; at += 16)
    v128.store(output + at, f64x2.abs(v128.load(input + at)));
}

/** output = values where x lies from low to high, and −∞ elsewhere. */
export function confined(values: usize, x: usize, rows: i32, low: f64, high: f64, output: usize): void {
  const lows = both(low);
  const highs = both(high);
  const outside = both(-Infinity);
  for (let at: usize = 0, end = span(rows); at < end; at += 16) {
    const pair = v128.load(x + at);
    const inside = v128.and(f64x2.ge(pair, lows), f64x2.le(pair, highs));
    v128.store(output + at, v128.bitselect(v128.load(values + at), outside, inside));
  }
}

/** output = the nearest number to the input from low to high. */
export function clamped(input: usize, rows: i32, low: f64, high: f64, output: usize): void {
  const lows = both(low);
  const highs = both(high);
  for (let at: usize = 0, end = span(rows); at < end; at += 16) {
    v128.store(output + at, f64x2.pmin(f64x2.pmax(v128.load(input + at), lows), highs));
  }
}

/** Σ a b over the rows, without the padding. */
export function sumOfProducts(a: usize, b: usize, rows: i32): f64 {
  let first = f64x2.splat(0);
  let second = first;
  let third = first;
  let fourth = first;
  let at: usize = 0;
  for (const end = (<usize>(rows & ~7)) << 3; at < end; at += 64) {
    first = addProduct(first, v128.load(a + at), v128.load(b + at));
    second = addProduct(second, v128.load(a + at, 16), v128.load(b + at, 16));
    third = addProduct(third, v128.load(a + at, 32), v128.load(b + at, 32));
    fourth = addProduct(fourth, v128.load(a + at, 48), v128.load(b + at, 48));
  }
  let total = laneSum(f64x2.add(f64x2.add(first, second), f64x2.add(third, fourth)));
  for (const end = (<usize>rows) << 3; at < end; at += 8) total += load<f64>(a + at) * load<f64>(b + at);
  return total;
}

/**
 * Σ log x with one logarithm, that of the product, whose exponent is set aside as it grows. The error is
 * about 1e-16 a row. NaN unless every x lies from 1e-70 to 1e70.
 */
export function sumOfLogarithms(input: usize, rows: i32): f64 {
  const fraction = held(i64x2.splat(0x000fffffffffffff));
  const one = both(1);
  let product = one;
  let least = one;
  let most = one;
  let exponents = i64x2.splat(0);
  let at: usize = 0;
  for (const end = (<usize>(rows & ~7)) << 3; at < end; at += 64) {
    const a = v128.load(input + at);
    const b = v128.load(input + at, 16);
    const c = v128.load(input + at, 32);
    const d = v128.load(input + at, 48);
    least = f64x2.pmin(least, f64x2.pmin(f64x2.pmin(a, b), f64x2.pmin(c, d)));
    most = f64x2.pmax(most, f64x2.pmax(f64x2.pmax(a, b), f64x2.pmax(c, d)));
    const four = f64x2.mul(f64x2.mul(a, b), f64x2.mul(c, d));
    exponents = i64x2.add(exponents, i64x2.shr_u(four, 52));
    product = f64x2.mul(product, v128.or(v128.and(four, fraction), one));
    // A NaN would lose its mark with its exponent.
    product = f64x2.add(product, f64x2.sub(four, four));
  }
  if (!i64x2.all_true(v128.and(f64x2.ge(least, f64x2.splat(1e-70)), f64x2.le(most, f64x2.splat(1e70))))) return NaN;
  const exponent = i64x2.extract_lane(exponents, 0) + i64x2.extract_lane(exponents, 1) - 2046 * <i64>(rows >> 3);
  let total = Math.log(f64x2.extract_lane(product, 0) * f64x2.extract_lane(product, 1)) + <f64>exponent * Math.LN2;
  for (const end = (<usize>rows) << 3; at < end; at += 8) total += Math.log(load<f64>(input + at));
  return total;
}
