// A costly function at very many points, from polynomials through a few of its values. The range is cut into equal
// slots, and one polynomial serves a run of them: a long run where the function is smooth.
import { mapLanes } from "../vector/lanes.ts";
import { withScratch } from "../vector/scratch.ts";
import type { Curve } from "./roots.ts";

/** The values that each polynomial passes through, as in simd/piecewise.ts. */
const NODES = 12;
/** The numbers that describe a piece: its coefficients, its centre, and one to keep them aligned. */
const PIECE = NODES + 2;
/** The relative error that a polynomial may have at the ends of its piece, where it is worst. */
const TOLERANCE = 1e-14;
/** Rounding goes by the largest value of a piece, so that may be only this many times the least. */
const MOST_GROWTH = 8;
/** Points for each slot: even a polynomial for every slot then costs less than the points themselves. */
const POINTS_PER_SLOT = 64;
const MOST_SLOTS = 2 ** 14;
/** With fewer points than this, the polynomials would cost more than they save. */
export const MANY_POINTS = 4096;

/** The Chebyshev nodes from −½ to ½, those near the middle first, which loses the fewest digits. */
const OFFSETS = /* @__PURE__ */ Float64Array.from(
  { length: NODES },
  (_, node) => ((-1) ** node * Math.sin((Math.PI * ((node >> 1) + 0.5)) / NODES)) / 2,
);

/** The coefficients, in powers of t, of the polynomial through f(centre + t) at the nodes of a piece of this width. */
function interpolate(f: Curve, centre: number, width: number): number[] {
  const [nodes, terms]: number[][] = [[], []];
  for (let node = 0; node < NODES; node++) {
    const place = centre + OFFSETS[node] * width;
    nodes.push(place - centre);
    terms.push(f(place));
  }
  // Newton's divided differences, and then his form multiplied out.
  for (let order = 1; order < NODES; order++) {
    for (let at = NODES - 1; at >= order; at--)
      terms[at] = (terms[at] - terms[at - 1]) / (nodes[at] - nodes[at - order]);
  }
  for (let node = NODES - 2; node >= 0; node--) {
    for (let at = node; at < NODES - 1; at++) terms[at] -= nodes[node] * terms[at + 1];
  }
  return terms;
}

function polynomial(terms: readonly number[], t: number): number {
  let value = 0;
  for (let power = NODES - 1; power >= 0; power--) value = value * t + terms[power];
  return value;
}

/** The polynomial of f from one place to another, where it is `left` and `right`; undefined unless it is close enough. */
function fitted(f: Curve, from: number, to: number, left: number, right: number): number[] | undefined {
  // The least magnitude in the piece; negative where f crosses 0. Near underflow, values are too coarse to judge by.
  const least = Math.max(left, -right);
  if (left !== right && !(least > 1e-200 && right - left < MOST_GROWTH * least)) return undefined;
  const terms = interpolate(f, (from + to) / 2, to - from);
  const reach = (to - from) / 2;
  const error = Math.max(Math.abs(polynomial(terms, -reach) - left), Math.abs(polynomial(terms, reach) - right));
  return error <= TOLERANCE * least ? terms : undefined;
}

/**
 * The pieces for the slots about the whole numbers from first to last, and where each slot's piece begins, in bytes. A run
 * is halved until it fits. The two outer slots, and those that nothing fits, have a piece of NaN. No polynomial
 * passes the bounds of f.
 */
function tabulate(
  f: Curve,
  first: number,
  last: number,
  [bottom, top]: readonly number[],
): { pieces: number[]; slots: Int32Array } {
  const pieces = new Array<number>(PIECE).fill(Number.NaN);
  const slots = new Int32Array(last - first + 1);
  const cover = (from: number, to: number, left: number, right: number): void => {
    // A run of a good part of the range never fits, so it is not tried.
    const short = 8 * (to - from) <= slots.length;
    const margin = 10 * TOLERANCE * Math.max(-left, right);
    const inside = left === right || (left - margin > bottom && right + margin < top);
    const terms = short && inside ? fitted(f, from, to, left, right) : undefined;
    if (terms) {
      slots.fill(8 * pieces.length, from + 0.5 - first, to + 0.5 - first);
      pieces.push(...terms, (from + to) / 2, 0);
    } else if (to - from > 1) {
      const middle = from + Math.floor((to - from) / 2);
      const value = f(middle);
      cover(from, middle, left, value);
      cover(middle, to, value, right);
    }
  };
  cover(first + 0.5, last - 0.5, f(first + 0.5), f(last - 0.5));
  return { pieces, slots };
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
  // A width that is a power of two places each point in its slot exactly.
  const width = 2 ** Math.round(Math.log2((high - low) / Math.min(MOST_SLOTS, points.length / POINTS_PER_SLOT)));
  const [first, last] = [Math.ceil(low / width), Math.floor(high / width)];
  if (!(width > 1e-300 && first + 1 < last && Math.max(-first, last) < 2 ** 40)) return mapPoints(f, points);
  const { pieces, slots } = tabulate((place) => f(place * width), first, last, [f(low), f(high)]);
  return withScratch((scratch) => {
    const [table, index] = [scratch.store(pieces), scratch.reserve(slots.length / 2)];
    new Int32Array(scratch.numbers.buffer, index, slots.length).set(slots);
    return mapLanes(points, (lanes, x) => {
      const values = lanes.fresh();
      scratch.kernels.piecewise(x, lanes.rows, 1 / width, first, last, index, table, lanes.fresh(), values);
      return lanes.repair(values, x, f);
    });
  });
}
