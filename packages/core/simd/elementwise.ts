import { addProduct, both, span } from "./lanes/block";
import { exp, log, log1p } from "./lanes/elementary";

/** output = scale × input + shift */
export function affine(input: usize, rows: i32, scale: f64, shift: f64, output: usize): void {
  const scales = both(scale);
  const shifts = both(shift);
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
