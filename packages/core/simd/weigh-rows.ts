import { columnAt, span } from "./lanes/block";

/** Multiplies each row of a block by its weight, and gives Σ weight × term. With `weights` 0, every weight is 1. */
export function weighRows(block: usize, columns: i32, rows: i32, weights: usize, terms: usize): f64 {
  for (let column = 0; weights !== 0 && column < columns; column++) {
    const cells = columnAt(block, column);
    for (let at: usize = 0, end = span(rows); at < end; at += 16) {
      v128.store(cells + at, f64x2.mul(v128.load(cells + at), v128.load(weights + at)));
    }
  }
  let total = 0.0;
  for (let at: usize = 0, end = (<usize>rows) << 3; at < end; at += 8) {
    total += weights !== 0 ? load<f64>(terms + at) * load<f64>(weights + at) : load<f64>(terms + at);
  }
  return total;
}
