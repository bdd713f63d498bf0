// A costly function at very many points, from polynomials through a few of its values.
import { mapLanes } from "../vector/lanes.ts";
import { withScratch } from "../vector/scratch.ts";
import type { Curve } from "./roots.ts";

/** The values that each polynomial passes through, as in simd/piecewise.ts. */
const NODES = 12;
/** The relative error that a polynomial may have at the ends of its piece, where it is worst. */
const TOLERANCE = 1e-14;
/** With fewer points than this, the polynomials would cost more than they save. */
export const MANY_POINTS = 4096;

/** The Chebyshev nodes from −½ to ½, those near the middle first, which loses the fewest digits. */
const OFFSETS = /* @__PURE__ */ Float64Array.from(
  { length: NODES },
  (_, node) => ((-1) ** node * Math.sin((Math.PI * ((node >> 1) + 0.5)) / NODES)) / 2,
);

/** Writes the coefficients, in powers of t, of the polynomial through f((piece + t) × width) at the nodes. */
function interpolate(f: Curve, piece: number, width: number, nodes: Float64Array, into: Float64Array): void {
  for (let node = 0; node < NODES; node++) {
    const place = piece + OFFSETS[node];
    nodes[node] = place - piece;
    into[node] = f(place * width);
  }
  // Newton's divided differences, and then his form multiplied out.
  for (let order = 1; order < NODES; order++) {
    for (let at = NODES - 1; at >= order; at--) into[at] = (into[at] - into[at - 1]) / (nodes[at] - nodes[at - order]);
  }
  for (let node = NODES - 2; node >= 0; node--) {
    for (let at = node; at < NODES - 1; at++) into[at] -= nodes[node] * into[at + 1];
  }
}

function polynomial(coefficients: Float64Array, t: number): number {
  let value = 0;
  for (let power = NODES - 1; power >= 0; power--) value = value * t + coefficients[power];
  return value;
}

/** The polynomial of each piece from the first to the last. It is NaN in those two, and where none is close enough. */
function tabulate(f: Curve, first: number, last: number, width: number): Float64Array {
  const table = new Float64Array((last - first + 1) * NODES).fill(Number.NaN);
  const [nodes, coefficients] = [new Float64Array(NODES), new Float64Array(NODES)];
  for (let piece = first + 1, left = f((first + 0.5) * width); piece < last; piece++) {
    const right = f((piece + 0.5) * width);
    interpolate(f, piece, width, nodes, coefficients);
    const error = Math.max(
      Math.abs(polynomial(coefficients, -0.5) - left),
      Math.abs(polynomial(coefficients, 0.5) - right),
    );
    // The least magnitude in the piece; negative where f crosses 0.
    const least = Math.max(left, -right);
    // Near underflow, values are too coarse for their error to say anything.
    const telling = left === right || (least > 1e-290 && error < Infinity);
    if (telling && error <= TOLERANCE * least) table.set(coefficients, (piece - first) * NODES);
    left = right;
  }
  return table;
}

/** f at each point, by a plain loop, which is several times quicker than `map`. */
export function mapPoints(f: Curve, points: Float64Array): Float64Array {
  const values = new Float64Array(points.length);
  for (let row = 0; row < points.length; row++) values[row] = f(points[row]);
  return values;
}

/**
 * A rising function at many points, most of which lie from low to high. f itself is asked outside those, and
 * wherever it is not smooth enough.
 */
export function mapMonotone(f: Curve, points: Float64Array, low: number, high: number): Float64Array {
  // About √N / 2 pieces balance the values that the table takes against those that it leaves. A width that is a
  // power of two places each point in its piece exactly.
  const width = 2 ** Math.round(Math.log2((high - low) / (Math.sqrt(points.length) / 2)));
  const [first, last] = [Math.ceil(low / width), Math.floor(high / width)];
  if (!(width > 1e-300 && first < last && Math.max(-first, last) < 2 ** 40)) return mapPoints(f, points);
  const table = tabulate(f, first, last, width);
  return withScratch((scratch) => {
    const pieces = scratch.store(table);
    return mapLanes(points, (lanes, x) => {
      const values = lanes.fresh();
      scratch.kernels.piecewise(x, lanes.rows, pieces, 1 / width, first, last, lanes.fresh(), values);
      return lanes.repair(values, x, f);
    });
  });
}
