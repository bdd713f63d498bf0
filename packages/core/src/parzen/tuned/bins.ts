// The default estimate is chosen on, and built from, at most about a thousand bins of neighbouring values.
import { rowsWhere } from "../../data/sample.ts";
import type { Tally } from "../../data/tally.ts";
import { gather, sum } from "../../numeric/arrays.ts";
import { median } from "../../numeric/median.ts";
import { countAtMost, runningTotals } from "../../numeric/totals.ts";
import type { Bounds } from "./scales.ts";
import { resolutionAt } from "./ties.ts";

/** One separate measurement has at most this many times the say of a typical one. */
const MOST_VOTES = 10;

/** Runs of neighbouring values, in ascending order. */
export interface Bins {
  readonly positions: Float64Array;
  /** They sum to one. */
  readonly weights: Float64Array;
  /** The stretch over which a bin's weight is spread; 0 for one exact value. */
  readonly widths: Float64Array;
  /** The weight of one measurement of the bin: what is left out when the bin is predicted. */
  readonly leftOut: Float64Array;
  /** How many times the bin counts in the likelihood. */
  readonly votes: Float64Array;
  /** How many separate measurements there are. */
  readonly count: number;
  /** Whether most of them are ties that come of rounding. */
  readonly rounded: boolean;
}

/** How many separate measurements the values from one index up to another stand for. */
type Counter = (start: number, end: number) => number;

/** Each value counts once, but those at the ascending indices `repeated` count by their weight. */
function counterOf(weights: Float64Array, repeated: Uint32Array): Counter {
  const totals = runningTotals(gather(weights, repeated));
  return (start, end) => {
    const [from, to] = [countAtMost(repeated, start - 1), countAtMost(repeated, end - 1)];
    return end - start - (to - from) + (totals[to] - totals[from]);
  };
}

/** The index after each run. A run is halved until it is light, and about as dense as the values on both sides. */
function cutRuns(values: Float64Array, countBetween: Counter): number[] {
  const most = countBetween(0, values.length) ** 0.8 / 22;
  const ends: number[] = [];
  const stack = [values.length];
  for (let start = 0; stack.length > 0; ) {
    const end = stack[stack.length - 1];
    const [low, high, size] = [values[start], values[end - 1], end - start];
    const before = start >= size ? low - values[start - size] : Infinity;
    const after = end + size <= values.length ? values[end + size - 1] - high : Infinity;
    if (size === 1 || (countBetween(start, end) <= most && high - low <= 2 * Math.min(before, after))) {
      ends.push(end);
      stack.pop();
      start = end;
    } else {
      // Halving the range parts clusters at their gaps; the clamp keeps a long tail from being peeled value by value.
      const middle = countAtMost(values, low / 2 + high / 2);
      const least = Math.max(1, size >> 6);
      stack.push(Math.min(Math.max(middle, start + least), end - least));
    }
  }
  return ends;
}

/**
 * Gathers two or more distinct values in bins. Ties that come of rounding are separate measurements, spread over
 * their step; other ties are copies of one measurement. A value right on a bound moves a little inside.
 */
export function binsOf({ values, weights: given, total }: Tally, { low, high }: Bounds): Bins {
  const repeated = rowsWhere(values.length, (index) => given[index] > 1 && resolutionAt(values, index) > 0);
  const countBetween = counterOf(given, repeated);
  const ends = cutRuns(values, countBetween);
  const [positions, weights, widths, leftOut] = [0, 1, 2, 3].map(() => new Float64Array(ends.length));
  let nextRepeated = 0;
  ends.forEach((end, bin) => {
    const start = ends[bin - 1] ?? 0;
    const [size, span] = [end - start, values[end - 1] - values[start]];
    let [weight, moment, squares] = [0, 0, 0];
    for (let index = start; index < end; index++) {
      const share = given[index] / total;
      const measurements = repeated[nextRepeated] === index ? given[repeated[nextRepeated++]] : 1;
      weight += share;
      moment += share * (values[index] - values[start]);
      squares += share * (share / measurements);
    }
    const step = countBetween(start, end) > size ? resolutionAt(values, start) : 0;
    positions[bin] = values[start] + (moment / weight || 0);
    weights[bin] = weight;
    leftOut[bin] = size === 1 ? weight / countBetween(start, end) : squares / weight || 0;
    widths[bin] = step > 0 || size === 1 ? span + step : (span * (size + 1)) / (size - 1);
    if (size > 1 || (values[start] !== low && values[start] !== high)) return;
    const inward = values[start] === low ? values[1] - low : values[start - 1] - high;
    positions[bin] += inward / 4;
    widths[bin] = Math.abs(inward) / 2;
  });
  const count = countBetween(0, values.length);
  const limit = MOST_VOTES * median(leftOut);
  const says = weights.map((weight, bin) => weight * Math.min(1, limit / leftOut[bin]));
  const allSays = sum(says);
  const votes = says.map((say) => (say / allSays) * count);
  return { positions, weights, widths, leftOut, votes, count, rounded: count > 2 * values.length };
}
