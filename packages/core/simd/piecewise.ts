import { numberAt } from "./lanes/block";

/** One step of Horner's rule in Newton's form. */
function nested(inner: f64, x: f64, piece: usize, node: usize): f64 {
  return inner * (x - load<f64>(piece + 16 * node)) + load<f64>(piece + 16 * node, 8);
}

/**
 * Replaces each value by the polynomial of its piece, or by NaN if it lies in none. The pieces are equally
 * wide, and each holds 8 nodes, every one followed by its divided difference.
 */
export function piecewise(values: usize, rows: i32, table: usize, pieces: i32, low: f64, perUnit: f64): void {
  for (const end = numberAt(values, rows); values < end; values += 8) {
    const x = load<f64>(values);
    const place = (x - low) * perUnit;
    let value: f64 = NaN;
    if (place > 0 && place < <f64>pieces) {
      const piece = numberAt(table, 16 * <i32>place);
      value = nested(nested(nested(load<f64>(piece, 120), x, piece, 6), x, piece, 5), x, piece, 4);
      value = nested(nested(nested(nested(value, x, piece, 3), x, piece, 2), x, piece, 1), x, piece, 0);
    }
    store<f64>(values, value);
  }
}
