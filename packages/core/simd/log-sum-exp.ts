import { both, columnAt, STRIDE, span, splatAt } from "./lanes/block";
import { exp, log } from "./lanes/elementary";

const PEAKS = memory.data(<i32>STRIDE, 16);
const SUMS = memory.data(<i32>STRIDE, 16);

/** Replaces each cell x by exp(x + its column's log weight − the row's peak), and sums each row. */
function exponentiate(block: usize, columns: i32, end: usize, logWeights: usize): void {
  // Finite peaks keep ∞ − ∞ out: a row of −∞ sums to 0, and +∞ counts as the largest number.
  const largest = both(f64.MAX_VALUE);
  for (let at: usize = 0; at < end; at += 16) {
    v128.store(PEAKS + at, f64x2.neg(largest));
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
  const end = span(rows);
  exponentiate(block, columns, end, logWeights);
  for (let at: usize = 0; at < end; at += 16) {
    const sum = v128.load(SUMS + at);
    const inverse = f64x2.div(f64x2.splat(1), sum);
    for (let cell = block + at, last = columnAt(cell, columns); cell < last; cell += STRIDE) {
      v128.store(cell, f64x2.mul(v128.load(cell), inverse));
    }
    if (logSums) v128.store(logSums + at, f64x2.add(v128.load(PEAKS + at), log(sum)));
  }
}
