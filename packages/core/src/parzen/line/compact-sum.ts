// A compact kernel is a polynomial on each side of its centre, so the kernels in reach of a point are summed
// exactly by their moments. The values are cut into blocks a little narrower than the radius. Each half of a window
// is then the end of one block and the start of the next, and running sums give both without any subtraction.
import type { Tally } from "../../data/tally.ts";
import { countAtMost, runningTotals } from "../../numeric/totals.ts";
import { once } from "../../once.ts";
import type { KernelSum, Side } from "./kernel-sum.ts";

/** c₀ + c₁t + c₂t² + c₃t³ */
type Cubic = readonly [number, number, number, number];

/** For each value, the index of the first and of the last value of its block. */
function blocksOf(values: Float64Array, radius: number): { firsts: Uint32Array; lasts: Uint32Array } {
  const [firsts, lasts] = [new Uint32Array(values.length), new Uint32Array(values.length)];
  for (let start = 0, end = 1; start < values.length; start = end++) {
    while (end < values.length && values[end] - values[start] < radius * (1 - 1e-9)) end++;
    firsts.fill(start, start, end);
    lasts.fill(end - 1, start, end);
  }
  return { firsts, lasts };
}

/** At 4 i + k: Σ w sᵏ from the anchor of value i's block up to value i, where s = (anchor − value) / radius. */
function runningMoments({ values, weights }: Tally, anchors: Uint32Array, step: 1 | -1, radius: number): Float64Array {
  const moments = new Float64Array(4 * values.length);
  for (let index = step > 0 ? 0 : values.length - 1; index >= 0 && index < values.length; index += step) {
    const s = (values[anchors[index]] - values[index]) / radius;
    for (let k = 0, power = weights[index]; k < 4; k++, power *= s) {
      moments[4 * index + k] = anchors[index] === index ? power : moments[4 * (index - step) + k] + power;
    }
  }
  return moments;
}

/** Σ w cubic(t + s), from the moments of s that start at `at`. */
function cubicSum(cubic: Cubic, t: number, moments: Float64Array, at: number): number {
  const value = cubic[0] + t * (cubic[1] + t * (cubic[2] + t * cubic[3]));
  const slope = cubic[1] + t * (2 * cubic[2] + 3 * t * cubic[3]);
  const bend = cubic[2] + 3 * t * cubic[3];
  return value * moments[at] + slope * moments[at + 1] + bend * moments[at + 2] + cubic[3] * moments[at + 3];
}

/** Sums the kernel a + b |t| + c t² on |t| ≤ 1, where t = (x − value) / radius, in time log N for each point. */
export function compactSum(tally: Tally, [a, b, c]: readonly number[], radius: number): KernelSum {
  const { values, weights } = tally;
  const { firsts, lasts } = blocksOf(values, radius);
  const [starts, ends] = [runningMoments(tally, firsts, 1, radius), runningMoments(tally, lasts, -1, radius)];
  const sumRange = (cubic: Cubic, x: number, from: number, to: number): number => {
    let [total, index] = [0, from];
    for (; index < to && lasts[index] < to; index = lasts[index] + 1) {
      total += cubicSum(cubic, (x - values[lasts[index]]) / radius, ends, 4 * index);
    }
    return index < to ? total + cubicSum(cubic, (x - values[index]) / radius, starts, 4 * (to - 1)) : total;
  };
  /** Where the values in reach of x begin and end. x ± radius is rounded, so the differences have the last word. */
  const reachOf = (x: number): [number, number] => {
    let [from, to] = [countAtMost(values, x - radius), countAtMost(values, x + radius)];
    while (from > 0 && x - values[from - 1] <= radius) from--;
    while (to > from && values[to - 1] - x > radius) to--;
    return [from, to];
  };
  const sumHalves = (x: number, from: number, to: number, below: Cubic, above: Cubic): number => {
    const middle = countAtMost(values, x);
    return Math.max(0, sumRange(below, x, from, middle) + sumRange(above, x, middle, to));
  };
  const [totalsBelow, totalsAbove] = [
    once(() => runningTotals(weights)),
    once(() => runningTotals(weights.toReversed())),
  ];
  return {
    logDensity(x: number): number {
      const [from, to] = reachOf(x);
      return Math.log(sumHalves(x, from, to, [a, b, c, 0], [a, -b, c, 0]) / radius);
    },
    tail(x: number, side: Side): number {
      const [from, to] = reachOf(x);
      const whole = side > 0 ? totalsBelow()[from] : totalsAbove()[values.length - to];
      const [slope, bend, twist] = [side * a, (side * b) / 2, (side * c) / 3];
      return whole + sumHalves(x, from, to, [0.5, slope, bend, twist], [0.5, slope, -bend, twist]);
    },
  };
}
