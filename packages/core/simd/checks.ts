import { both, columnAt, laneSum, numberAt, span } from "./lanes/block";

/** x − x is +0, with no bit set, for finite x alone. */
function marks(address: usize): v128 {
  const a = v128.load(address);
  const b = v128.load(address, 16);
  return v128.or(f64x2.sub(a, a), f64x2.sub(b, b));
}

/** Whether no cell is NaN or infinite, the padding included. */
export function allFinite(block: usize, columns: i32, rows: i32): bool {
  let bits = f64x2.splat(0);
  for (let column = 0; column < columns; column++) {
    for (let at = columnAt(block, column), end = at + span(rows); at < end; at += 64) {
      bits = v128.or(bits, v128.or(marks(at), marks(at + 32)));
    }
  }
  return laneSum(bits) === 0;
}

/** The first row from this one on whose value is not finite, or else `rows`. */
export function nextNotFinite(input: usize, row: i32, rows: i32): i32 {
  while (row + 4 <= rows && !v128.any_true(marks(numberAt(input, row)))) row += 4;
  while (row < rows && Number.isFinite(load<f64>(numberAt(input, row)))) row++;
  return row;
}

/** Whether every value lies from low to high, and is a whole number if that is asked. Rewrites the padding. */
export function allWithin(input: usize, rows: i32, low: f64, high: f64, whole: bool): bool {
  for (let row = rows; row & 3; row++) store<f64>(numberAt(input, row), load<f64>(input));
  const lows = both(low);
  const highs = both(high);
  let inside = i64x2.splat(-1);
  for (const end = numberAt(input, rows); input < end; input += 32) {
    const a = v128.load(input);
    const b = v128.load(input, 16);
    // Of a NaN and a number, pmin and pmax give their first argument, so one comparison or the other meets it.
    inside = v128.and(inside, v128.and(f64x2.ge(f64x2.pmin(a, b), lows), f64x2.le(f64x2.pmax(b, a), highs)));
    if (whole) inside = v128.and(inside, v128.and(f64x2.eq(f64x2.floor(a), a), f64x2.eq(f64x2.floor(b), b)));
  }
  return i64x2.all_true(inside);
}
