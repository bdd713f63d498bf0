// A compact kernel is a polynomial on each side of its centre, so the kernels in reach of a point are summed
// exactly by their moments. The values are cut into blocks a little narrower than the radius. Each half of a window
// is then the end of one block and the start of the next, and running sums give both without any subtraction.
// Many values are taken a chunk at a time, to save memory, and the few outside whole chunks are summed one by one.
import { countAtMost, runningTotals } from "../../numeric/totals.ts";
import { once } from "../../once.ts";
import type { KernelSum, Side } from "./kernel-sum.ts";
import type { SortedCentres } from "./moment-tree.ts";

/** Chunks grow, up to the longest, so that there are no more than this many. */
const MOST_CHUNKS = 1 << 16;
const LONGEST_CHUNK = 32;

/** c₀ + c₁t + c₂t² + c₃t³ */
type Cubic = readonly [number, number, number, number];

/** For each whole chunk of `size` values, the first and the last chunk of its block. */
function blocksOf(values: Float64Array, size: number, radius: number): { firsts: Uint32Array; lasts: Uint32Array } {
  const count = Math.floor(values.length / size);
  const [firsts, lasts] = [new Uint32Array(count), new Uint32Array(count)];
  for (let start = 0, end = 1; start < count; start = end++) {
    while (end < count && values[(end + 1) * size - 1] - values[start * size] < radius * (1 - 1e-9)) end++;
    firsts.fill(start, start, end);
    lasts.fill(end - 1, start, end);
  }
  return { firsts, lasts };
}

/**
 * At 4 i + k: Σ w sᵏ from the anchor of chunk i's block through chunk i, where s is how many radii the first value
 * of the anchor lies above a value.
 */
function runningMoments(
  { values, weights }: SortedCentres,
  size: number,
  anchors: Uint32Array,
  step: 1 | -1,
  radius: number,
): Float64Array {
  const moments = new Float64Array(4 * anchors.length);
  for (let chunk = step > 0 ? 0 : anchors.length - 1; chunk >= 0 && chunk < anchors.length; chunk += step) {
    if (anchors[chunk] !== chunk) for (let k = 0; k < 4; k++) moments[4 * chunk + k] = moments[4 * (chunk - step) + k];
    for (let index = chunk * size; index < (chunk + 1) * size; index++) {
      const s = (values[anchors[chunk] * size] - values[index]) / radius;
      let power = weights ? weights[index] : 1 / values.length;
      for (let k = 0; k < 4; k++, power *= s) moments[4 * chunk + k] += power;
    }
  }
  return moments;
}

/** The first index in a range of ascending values with value − x ≥ offset. x + offset would round differently. */
function firstAtOffset(values: Float64Array, x: number, offset: number, start: number, end: number): number {
  let low = start;
  // This search has no branch to mispredict.
  for (let length = end - start; length > 0; length >>= 1) {
    const half = length >> 1;
    low += +(values[low + half] - x < offset) * (length - half);
  }
  return low;
}

/** Σ w cubic(t + s), from the moments of s that start at `at`. */
function cubicSum(cubic: Cubic, t: number, moments: Float64Array, at: number): number {
  const value = cubic[0] + t * (cubic[1] + t * (cubic[2] + t * cubic[3]));
  const slope = cubic[1] + t * (2 * cubic[2] + 3 * t * cubic[3]);
  const bend = cubic[2] + 3 * t * cubic[3];
  return value * moments[at] + slope * moments[at + 1] + bend * moments[at + 2] + cubic[3] * moments[at + 3];
}

/** Sums the kernel a + b |t| + c t² on |t| ≤ 1, where t = (x − value) / radius, in time log N for each point. */
export function compactSum(centres: SortedCentres, [a, b, c]: readonly number[], radius: number): KernelSum {
  const { values, weights } = centres;
  const size = Math.min(LONGEST_CHUNK, Math.ceil(values.length / MOST_CHUNKS));
  const { firsts, lasts } = blocksOf(values, size, radius);
  const starts = runningMoments(centres, size, firsts, 1, radius);
  const ends = runningMoments(centres, size, lasts, -1, radius);
  // A search of the chunks' first values stays in the cache, where one of all values would not.
  const heads = size === 1 ? values : new Float64Array(firsts.length).map((_, chunk) => values[chunk * size]);
  const countBefore = (x: number, offset: number): number => {
    const chunk = firstAtOffset(heads, x, offset, 0, heads.length);
    if (size === 1) return chunk;
    const end = chunk < heads.length ? chunk * size : values.length;
    return firstAtOffset(values, x, offset, chunk > 0 ? (chunk - 1) * size + 1 : 0, end);
  };
  const sumValues = (cubic: Cubic, x: number, from: number, to: number): number => {
    let total = 0;
    for (let index = from; index < to; index++) {
      const t = (x - values[index]) / radius;
      total += (weights ? weights[index] : 1) * (cubic[0] + t * (cubic[1] + t * (cubic[2] + t * cubic[3])));
    }
    return weights ? total : total / values.length;
  };
  const sumChunks = (cubic: Cubic, x: number, from: number, to: number): number => {
    let [total, chunk] = [0, from];
    for (; chunk < to && lasts[chunk] < to; chunk = lasts[chunk] + 1) {
      total += cubicSum(cubic, (x - heads[lasts[chunk]]) / radius, ends, 4 * chunk);
    }
    return chunk < to ? total + cubicSum(cubic, (x - heads[chunk]) / radius, starts, 4 * (to - 1)) : total;
  };
  const sumRange = (cubic: Cubic, x: number, from: number, to: number): number => {
    if (size === 1) return sumChunks(cubic, x, from, to);
    const [first, end] = [Math.ceil(from / size), Math.floor(to / size)];
    if (first >= end) return sumValues(cubic, x, from, to);
    const leftOver = sumValues(cubic, x, from, first * size) + sumValues(cubic, x, end * size, to);
    return leftOver + sumChunks(cubic, x, first, end);
  };
  /** Where the values in reach of x begin and end. Those on the rim are in reach. */
  const reachOf = (x: number): [number, number] => {
    let to = countBefore(x, radius);
    while (to < values.length && values[to] - x === radius) to = countAtMost(values, values[to]);
    return [countBefore(x, -radius), to];
  };
  const sumHalves = (x: number, from: number, to: number, below: Cubic, above: Cubic): number => {
    const middle = countBefore(x, 0);
    return Math.max(0, sumRange(below, x, from, middle) + sumRange(above, x, middle, to));
  };
  const totalsBelow = weights && once(() => runningTotals(weights));
  const totalsAbove = weights && once(() => runningTotals(weights.toReversed()));
  return {
    logDensity(x: number): number {
      const [from, to] = reachOf(x);
      return Math.log(sumHalves(x, from, to, [a, b, c, 0], [a, -b, c, 0]) / radius);
    },
    tail(x: number, side: Side): number {
      const [from, to] = reachOf(x);
      const [passed, totals] = side > 0 ? [from, totalsBelow] : [values.length - to, totalsAbove];
      const whole = totals ? totals()[passed] : passed / values.length;
      const [slope, bend, twist] = [side * a, (side * b) / 2, (side * c) / 3];
      return whole + sumHalves(x, from, to, [0.5, slope, bend, twist], [0.5, slope, -bend, twist]);
    },
  };
}
