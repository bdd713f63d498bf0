import { addProduct } from "./block";

// Constants are read from memory: V8 would otherwise rebuild each vector from integers on every use.
const CONSTANTS = memory.data<f64>([
  1.4426950408889634, 6755399441056767.0, 0.6931471803691238, 1.9082149292705877e-10, -708.0, 710.0, 1.0,
  0.7071067811865476, 2.2250738585072014e-308, 1.7976931348623157e308, 4503599627370496.0, 4503599627371519.0,
]);
const LOG2_E = 0;
/** 1.5 × 2⁵² + 1023: adding it rounds to a whole number, and leaves that in the low bits as a biased exponent. */
const ROUNDER = 1;
const LN2_HIGH = 2;
const LN2_LOW = 3;
const EXP_LOWEST = 4;
const EXP_HIGHEST = 5;
const ONE = 6;
const ROOT_HALF = 7;
const SMALLEST_NORMAL = 8;
const LARGEST = 9;
const TWO_52 = 10;
const TWO_52_AND_BIAS = 11;

/** 1 / n! from n = 2. */
const EXP_SERIES = memory.data<f64>([
  1.0 / 2,
  1.0 / 6,
  1.0 / 24,
  1.0 / 120,
  1.0 / 720,
  1.0 / 5040,
  1.0 / 40320,
  1.0 / 362880,
  1.0 / 3628800,
  1.0 / 39916800,
  1.0 / 479001600,
]);
/** 2 / (2n + 1) from n = 1. */
const LOG_SERIES = memory.data<f64>([
  2.0 / 3,
  2.0 / 5,
  2.0 / 7,
  2.0 / 9,
  2.0 / 11,
  2.0 / 13,
  2.0 / 15,
  2.0 / 17,
  2.0 / 19,
  2.0 / 21,
]);

function term(table: usize, index: i32): v128 {
  return v128.load64_splat(table + ((<usize>index) << 3));
}

/** c₀ + c₁x + c₂x² + c₃x³ by Estrin's scheme, whose short chains run side by side. */
function cubic(table: usize, first: i32, x: v128, square: v128): v128 {
  const low = addProduct(term(table, first), term(table, first + 1), x);
  return addProduct(low, addProduct(term(table, first + 2), term(table, first + 3), x), square);
}

/** eˣ = 2ⁿ eʳ with |r| ≤ ln 2 / 2, within 2 ulp. Gives 0 below −708 and infinity above 709.4. */
export function exp(value: v128): v128 {
  const lowest = term(CONSTANTS, EXP_LOWEST);
  const x = f64x2.pmin(f64x2.pmax(value, lowest), term(CONSTANTS, EXP_HIGHEST));
  const rounded = addProduct(term(CONSTANTS, ROUNDER), x, term(CONSTANTS, LOG2_E));
  const n = f64x2.sub(rounded, term(CONSTANTS, ROUNDER));
  const r = f64x2.sub(f64x2.sub(x, f64x2.mul(n, term(CONSTANTS, LN2_HIGH))), f64x2.mul(n, term(CONSTANTS, LN2_LOW)));
  const r2 = f64x2.mul(r, r);
  const r4 = f64x2.mul(r2, r2);
  const top = addProduct(addProduct(term(EXP_SERIES, 8), term(EXP_SERIES, 9), r), term(EXP_SERIES, 10), r2);
  const series = addProduct(cubic(EXP_SERIES, 0, r, r2), addProduct(cubic(EXP_SERIES, 4, r, r2), top, r4), r4);
  const power = f64x2.add(term(CONSTANTS, ONE), addProduct(r, series, r2));
  return v128.andnot(f64x2.mul(power, i64x2.shl(rounded, 52)), f64x2.lt(value, lowest));
}

/** log x = n ln 2 + 2 atanh((m − 1) / (m + 1)), where x = 2ⁿ m and √½ ≤ m < √2, within 2 ulp. */
export function log(x: v128): v128 {
  if (!i64x2.all_true(v128.and(f64x2.ge(x, term(CONSTANTS, SMALLEST_NORMAL)), f64x2.le(x, term(CONSTANTS, LARGEST))))) {
    return f64x2(Math.log(f64x2.extract_lane(x, 0)), Math.log(f64x2.extract_lane(x, 1)));
  }
  const one = term(CONSTANTS, ONE);
  const biased = i64x2.shr_u(i64x2.add(x, i64x2.sub(one, term(CONSTANTS, ROOT_HALF))), 52);
  const n = f64x2.sub(v128.or(biased, term(CONSTANTS, TWO_52)), term(CONSTANTS, TWO_52_AND_BIAS));
  const m = i64x2.add(i64x2.sub(x, i64x2.shl(biased, 52)), one);
  const f = f64x2.sub(m, one);
  const s = f64x2.div(f, f64x2.add(m, one));
  const z = f64x2.mul(s, s);
  const z2 = f64x2.mul(z, z);
  const z4 = f64x2.mul(z2, z2);
  const top = addProduct(term(LOG_SERIES, 8), term(LOG_SERIES, 9), z);
  const series = addProduct(cubic(LOG_SERIES, 0, z, z2), addProduct(cubic(LOG_SERIES, 4, z, z2), top, z4), z4);
  // 2s = f − s f, and f is exact.
  const logM = addProduct(f, s, f64x2.sub(f64x2.mul(series, z), f));
  return addProduct(addProduct(logM, n, term(CONSTANTS, LN2_LOW)), n, term(CONSTANTS, LN2_HIGH));
}

/** log(1 + x), with the rounding of 1 + x put back. */
export function log1p(x: v128): v128 {
  const one = term(CONSTANTS, ONE);
  const sum = f64x2.add(one, x);
  const lost = f64x2.div(f64x2.sub(x, f64x2.sub(sum, one)), sum);
  return f64x2.add(log(sum), v128.and(lost, f64x2.eq(lost, lost)));
}
