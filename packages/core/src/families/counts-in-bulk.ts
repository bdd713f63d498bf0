// Functions of very many counts. The same few counts come again and again, so tables serve them.
import type { VectorFormula } from "../vector/lanes.ts";
import type { Scratch } from "../vector/scratch.ts";
import type { Formulas } from "./definition.ts";

/** How many counts are remembered; a power of two. */
const SLOTS = 512;
/** The share of each tail that a table of quantiles leaves out. */
const TAIL = 1e-4;
/** A probability this close to a step of the cdf is left to the quantile formula, which knows how to round. */
const MARGIN = 1e-11;

/** f on whole columns, remembering its result for each count. */
export function remembered(scratch: Scratch, f: (x: number) => number): VectorFormula {
  const table = scratch.reserve(2 * SLOTS);
  let cleared = false;
  const learn = (x: number): number => {
    const at = table / 8 + 2 * (x & (SLOTS - 1));
    if (!cleared || scratch.numbers[at] !== x) {
      const value = f(x);
      scratch.numbers[at] = x;
      scratch.numbers[at + 1] = value;
    }
    return scratch.numbers[at + 1];
  };
  return (lanes, x) => {
    const output = lanes.fresh();
    // A few rows would not repay the clearing of the table.
    if (!cleared && lanes.rows > 4) {
      scratch.view(table, 2 * SLOTS).fill(Number.NaN);
      cleared = true;
    }
    if (cleared) scratch.kernels.recall(x, lanes.rows, table, SLOTS, output);
    else lanes.affine(x, 0, Number.NaN, output);
    return lanes.repair(output, x, learn);
  };
}

/** Writes first + i for a probability between edges i and i + 1, from this row up to one that is clearly in no such gap. */
function searchEdges(
  probabilities: Float64Array,
  start: number,
  edges: Float64Array,
  guide: Int32Array,
  first: number,
  into: Float64Array,
): number {
  const [lowest, highest, slots] = [edges[0], edges[edges.length - 1], guide.length];
  for (let row = start; row < probabilities.length; row++) {
    const p = probabilities[row];
    if (!(p > lowest && p < highest)) return row;
    let index = guide[(p * slots) | 0];
    while (edges[index + 1] < p) index++;
    if (p - edges[index] < MARGIN || edges[index + 1] - p < MARGIN) return row;
    into[row] = first + index;
  }
  return probabilities.length;
}

/** The exact quantile of each probability, from a table of the cdf. A guide says where each search begins. */
export function countQuantiles(
  { cdf, quantile }: Pick<Formulas, "cdf" | "quantile">,
  probabilities: Float64Array,
  into: Float64Array = new Float64Array(probabilities.length),
): Float64Array {
  const { length } = probabilities;
  const first = length > 4 ? quantile(TAIL) : 0;
  const needed = length > 4 ? quantile(1 - TAIL) - first + 2 : Infinity;
  // Where the table would cost more than it saves, it is left without a gap.
  const edges = new Float64Array(needed <= 2 * length ? needed : 1).map((_, index) => cdf(first + index - 1));
  const guide = new Int32Array(Math.min(length, 2048));
  for (let slot = 0, index = 0; slot < guide.length; slot++) {
    while (index + 2 < edges.length && edges[index + 1] < slot / guide.length) index++;
    guide[slot] = index;
  }
  for (let row = 0; row < length; row++) {
    row = searchEdges(probabilities, row, edges, guide, first, into);
    if (row < length) into[row] = quantile(probabilities[row]);
  }
  return into;
}
