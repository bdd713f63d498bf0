import { both, columnAt, held, numberAt, pairFrom, ROUNDER, span } from "./lanes/block";

/**
 * Writes what a table remembers for each value, or NaN. The table has `slots` pairs of a whole number and its result,
 * and the low bits of a number pick its slot.
 */
export function recall(input: usize, rows: i32, table: usize, slots: i32, output: usize): void {
  const rounder = both(ROUNDER);
  const mask = held(i64x2.splat(slots - 1));
  for (let at: usize = 0, end = span(rows); at < end; at += 16) {
    const x = v128.load(input + at);
    const places = i64x2.shl(v128.and(f64x2.add(x, rounder), mask), 4);
    const first = table + i32x4.extract_lane(places, 0);
    const second = table + i32x4.extract_lane(places, 2);
    v128.store(output + at, v128.or(pairFrom(first + 8, second + 8), f64x2.ne(pairFrom(first, second), x)));
  }
}

/**
 * Adds to each of `columns` columns its entry for each row's code. The table has a list of `size` + 1 entries for each
 * column, the last of them for any value that is no code.
 */
export function addEntries(
  codes: usize,
  rows: i32,
  table: usize,
  size: i32,
  columns: i32,
  spare: usize,
  output: usize,
): void {
  const end = span(rows);
  const sizes = both(<f64>size);
  const zeros = both(0);
  const rounder = both(ROUNDER);
  for (let at: usize = 0; at < end; at += 16) {
    const x = v128.load(codes + at);
    const code = f64x2.floor(v128.bitselect(f64x2.pmin(x, sizes), sizes, f64x2.ge(x, zeros)));
    v128.store(spare + at, i64x2.shl(f64x2.add(code, rounder), 3));
  }
  for (let column = 0; column < columns; column++, table = numberAt(table, size + 1)) {
    const cells = columnAt(output, column);
    for (let at: usize = 0; at < end; at += 16) {
      const entries = pairFrom(table + load<usize>(spare + at), table + load<usize>(spare + at, 8));
      v128.store(cells + at, f64x2.add(v128.load(cells + at), entries));
    }
  }
}

/** Writes whole numbers as 16-bit ones. */
export function shorten(input: usize, rows: i32, output: usize): void {
  const rounder = both(ROUNDER);
  for (let at: usize = 0, end = span(rows); at < end; at += 32, output += 8) {
    const a = f64x2.add(v128.load(input + at), rounder);
    const b = f64x2.add(v128.load(input + at, 16), rounder);
    v128.store64_lane(output, v128.shuffle<u16>(a, b, 0, 4, 8, 12, 0, 0, 0, 0), 0);
  }
}
