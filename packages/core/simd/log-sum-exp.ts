import { both, columnAt, span, splatAt } from "./lanes/block";
import { exp, log } from "./lanes/elementary";

/** The bytes of a column that are taken at a time, so that the passes over them stay in the cache. */
const PIECE: usize = 2048;
const PEAKS = memory.data(<i32>PIECE, 16);
const SUMS = memory.data(<i32>PIECE, 16);

/** Replaces each cell x by exp(x + its column's log weight − the row's peak), and sums each row. */
function exponentiate(block: usize, columns: i32, end: usize, logWeights: usize): void {
  // Finite peaks keep ∞ − ∞ out: a row of −∞ sums to 0, and +∞ counts as the largest number.
  const largest = both(f64.MAX_VALUE);
  const lowest = both(-f64.MAX_VALUE);
  for (let at: usize = 0; at < end; at += 16) {
    v128.store(PEAKS + at, lowest);
    v128.store(SUMS + at, f64x2.splat(0));
  }
  for (let column = 0; column < columns; column++) {
    const cells = columnAt(block, column);
    const logWeight = splatAt(logWeights, column);
    for (let at: usize = 0; at < end; at += 16) {
      const x = f64x2.add(f64x2.pmin(v128.load(cells + at), largest), logWeight);
      v128.store(cells + at, x);
      v128.store(PEAKS + at, f64x2.pmax(v128.load(PEAKS + at), x));
    }
  }
  for (let column = 0; column < columns; column++) {
    const cells = columnAt(block, column);
    for (let at: usize = 0; at < end; at += 16) {
      const x = exp(f64x2.sub(v128.load(cells + at), v128.load(PEAKS + at)));
      v128.store(cells + at, x);
      v128.store(SUMS + at, f64x2.add(v128.load(SUMS + at), x));
    }
  }
}

/**
 * Turns each row of logs x into the shares w eˣ / Σ w eˣ, in place (NaN where the sum is 0). Unless
 * `logSums` is 0, log Σ w eˣ of each row is written there.
 */
export function logSumExp(block: usize, columns: i32, rows: i32, logWeights: usize, logSums: usize): void {
  const ones = both(1);
  for (let start: usize = 0, all = span(rows); start < all; start += PIECE) {
    const end = min(PIECE, all - start);
    const piece = block + start;
    exponentiate(piece, columns, end, logWeights);
    for (let at: usize = 0; logSums && at < end; at += 16) {
      v128.store(logSums + start + at, f64x2.add(v128.load(PEAKS + at), log(v128.load(SUMS + at))));
    }
    for (let at: usize = 0; at < end; at += 16) v128.store(SUMS + at, f64x2.div(ones, v128.load(SUMS + at)));
    for (let column = 0; column < columns; column++) {
      const cells = columnAt(piece, column);
      for (let at: usize = 0; at < end; at += 32) {
        v128.store(cells + at, f64x2.mul(v128.load(cells + at), v128.load(SUMS + at)));
        v128.store(cells + at, f64x2.mul(v128.load(cells + at, 16), v128.load(SUMS + at, 16)), 16);
      }
    }
  }
}
