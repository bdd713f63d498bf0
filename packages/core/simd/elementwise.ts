import { addProduct, columnAt, laneSum, span } from "./lanes/block";
import { exp, log, log1p } from "./lanes/elementary";

/** output = scale × input + shift */
export function affine(input: usize, rows: i32, scale: f64, shift: f64, output: usize): void {
  const scales = f64x2.splat(scale);
  const shifts = f64x2.splat(shift);
  for (let at: usize = 0, end = span(rows); at < end; at += 16) {
    v128.store(output + at, addProduct(shifts, scales, v128.load(input + at)));
  }
}

/** output += input */
export function add(input: usize, rows: i32, output: usize): void {
  for (let at: usize = 0, end = span(rows); at < end; at += 16) {
    v128.store(output + at, f64x2.add(v128.load(output + at), v128.load(input + at)));
  }
}

export function exponentials(input: usize, rows: i32, output: usize): void {
  for (let at: usize = 0, end = span(rows); at < end; at += 16) v128.store(output + at, exp(v128.load(input + at)));
}

export function logarithms(input: usize, rows: i32, output: usize): void {
  for (let at: usize = 0, end = span(rows); at < end; at += 16) v128.store(output + at, log(v128.load(input + at)));
}

/** output = log(1 + input) */
export function logarithmsOfOnePlus(input: usize, rows: i32, output: usize): void {
  for (let at: usize = 0, end = span(rows); at < end; at += 16) v128.store(output + at, log1p(v128.load(input + at)));
}

/** Whether no cell is NaN or infinite, the padding included. */
export function allFinite(block: usize, columns: i32, rows: i32): bool {
  // x − x is +0, with no bit set, for finite x alone.
  let bits = f64x2.splat(0);
  for (let column = 0; column < columns; column++) {
    for (let at = columnAt(block, column), end = at + span(rows); at < end; at += 32) {
      const a = v128.load(at);
      const b = v128.load(at, 16);
      bits = v128.or(bits, v128.or(f64x2.sub(a, a), f64x2.sub(b, b)));
    }
  }
  return laneSum(bits) === 0;
}

/** output[i] = input[rows[i] − first], for 32-bit `rows`, in a column of any length. */
export function reorder(input: usize, rows: usize, first: i32, count: i32, output: usize): void {
  const start = input - ((<usize>first) << 3);
  for (const end = rows + ((<usize>count) << 2); rows < end; rows += 8, output += 16) {
    store<f64>(output, load<f64>(start + (load<usize>(rows) << 3)));
    store<f64>(output, load<f64>(start + (load<usize>(rows, 4) << 3)), 8);
  }
}
