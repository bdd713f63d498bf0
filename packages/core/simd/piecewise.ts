import { addProduct, both, firstLanes, itemAt, pairFrom, ROUNDER, secondLanes, span } from "./lanes/block";

/** A piece has 12 coefficients, lowest power first, and then its centre. */
const CENTRE: usize = 96;

/** The even and the odd terms of a polynomial side by side, as polynomials in t². */
function halves(piece: usize, square: v128): v128 {
  const fourth = f64x2.mul(square, square);
  const low = addProduct(v128.load(piece), v128.load(piece, 16), square);
  const middle = addProduct(v128.load(piece, 32), v128.load(piece, 48), square);
  const high = addProduct(v128.load(piece, 64), v128.load(piece, 80), square);
  return addProduct(low, addProduct(middle, high, fourth), fourth);
}

/**
 * Writes a polynomial of each value. With u = x × perUnit, the whole number nearest to u is its slot, from `first` to
 * `last`; those two also take all that lies beyond. The slot says where in the table its piece is, a polynomial in
 * u − centre.
 */
export function piecewise(
  input: usize,
  rows: i32,
  perUnit: f64,
  first: f64,
  last: f64,
  slots: usize,
  table: usize,
  spare: usize,
  output: usize,
): void {
  const scale = both(perUnit);
  const lowest = both(first);
  const highest = both(last);
  const rounder = both(ROUNDER - first);
  const end = span(rows);
  // Two short loops run more rows side by side than one long one.
  for (let at: usize = 0; at < end; at += 16) {
    const u = f64x2.pmin(highest, f64x2.pmax(lowest, f64x2.mul(v128.load(input + at), scale)));
    const rounded = f64x2.add(u, rounder);
    const a = table + load<usize>(itemAt(slots, i32x4.extract_lane(rounded, 0)));
    const b = table + load<usize>(itemAt(slots, i32x4.extract_lane(rounded, 2)));
    store<usize>(spare + at, a);
    store<usize>(spare + at, b, 8);
    v128.store(output + at, f64x2.sub(u, pairFrom(a + CENTRE, b + CENTRE)));
  }
  for (let at: usize = 0; at < end; at += 16) {
    const t = v128.load(output + at);
    const square = f64x2.mul(t, t);
    const a = halves(load<usize>(spare + at), firstLanes(square, square));
    const b = halves(load<usize>(spare + at, 8), secondLanes(square, square));
    v128.store(output + at, addProduct(firstLanes(a, b), secondLanes(a, b), t));
  }
}
