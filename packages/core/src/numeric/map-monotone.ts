// A costly function at very many points, from polynomials through a few of its values.
import { withScratch } from "../vector/scratch.ts";
import type { Curve } from "./roots.ts";

const PIECES = 512;
/** The values that each polynomial passes through, as in simd/piecewise.ts. */
const NODES = 8;
/** The relative error that a polynomial may have at the ends of its piece, where it is worst. */
const TOLERANCE = 1e-14;
/** With fewer points than this, the polynomials would cost more than they save. */
export const MANY_POINTS: number = 2 * PIECES * NODES;

/** Newton's form of the polynomial whose nodes and divided differences alternate from `at`. */
function polynomial(table: Float64Array, at: number, x: number): number {
  let value = 0;
  for (let node = at + 2 * NODES - 2; node >= at; node -= 2) value = value * (x - table[node]) + table[node + 1];
  return value;
}

/** Writes the polynomial through f at the Chebyshev nodes of a piece. */
function interpolate(f: Curve, from: number, to: number, table: Float64Array, at: number): void {
  for (let node = 0; node < NODES; node++) {
    const x = from + ((to - from) * (1 - Math.cos((Math.PI * (node + 0.5)) / NODES))) / 2;
    let difference = f(x);
    for (let earlier = at; earlier < at + 2 * node; earlier += 2)
      difference = (difference - table[earlier + 1]) / (x - table[earlier]);
    table[at + 2 * node] = x;
    table[at + 2 * node + 1] = difference;
  }
}

/** The polynomial of each piece, or NaN where none is close enough. A function of steps has only constant ones. */
function tabulate(f: Curve, low: number, high: number, steps: boolean): Float64Array {
  const table = new Float64Array(PIECES * 2 * NODES);
  const ends = Array.from({ length: PIECES + 1 }, (_, piece) => low + (high - low) * (piece / PIECES));
  const heights = ends.map((x) => f(x));
  for (let piece = 0; piece < PIECES; piece++) {
    const at = piece * 2 * NODES;
    const [first, last] = [heights[piece], heights[piece + 1]];
    if (steps || first === last) table[at + 1] = first;
    else interpolate(f, ends[piece], ends[piece + 1], table, at);
    const error = Math.max(
      Math.abs(polynomial(table, at, ends[piece]) - first),
      Math.abs(polynomial(table, at, ends[piece + 1]) - last),
    );
    // The least magnitude in the piece; negative where f crosses 0.
    const least = Math.max(first, -last);
    if (!(error <= (steps ? 0 : TOLERANCE * least) && error < Infinity)) table[at + 1] = Number.NaN;
  }
  return table;
}

/** f at each point, by a plain loop, which is several times quicker than `map`. */
export function mapPoints(f: Curve, points: Float64Array): Float64Array {
  const values = new Float64Array(points.length);
  for (let row = 0; row < points.length; row++) values[row] = f(points[row]);
  return values;
}

function fillGaps(f: Curve, points: Float64Array, values: Float64Array): void {
  for (let row = 0; row < points.length; row++) if (Number.isNaN(values[row])) values[row] = f(points[row]);
}

/**
 * A rising function at many points, most of which lie from low to high. f itself is asked outside those, and
 * wherever it is not smooth enough.
 */
export function mapMonotone(f: Curve, points: Float64Array, low: number, high: number, steps = false): Float64Array {
  const perUnit = PIECES / (high - low);
  if (!(perUnit > 0 && perUnit < Infinity)) return mapPoints(f, points);
  const values = new Float64Array(points.length);
  const table = tabulate(f, low, high, steps);
  withScratch((scratch) => {
    const pieces = scratch.store(table);
    scratch.eachBlock([points], (block, rows, start) => {
      scratch.kernels.piecewise(block, rows, pieces, PIECES, low, perUnit);
      scratch.unload(block, rows, values, start);
    });
  });
  fillGaps(f, points, values);
  return values;
}
