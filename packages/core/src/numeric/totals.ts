import type { Random } from "./random.ts";

/** The running totals of the values: element i is the sum of those before i, and the last is the sum of all. */
export function runningTotals(values: ArrayLike<number>): Float64Array {
  const totals = new Float64Array(values.length + 1);
  for (let index = 0; index < values.length; index++) totals[index + 1] = totals[index] + values[index];
  return totals;
}

/** How many of the ascending values are at most x. */
export function countAtMost(sorted: ArrayLike<number>, x: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The index of the weight that lies a share p of the way through running totals. */
export function indexAtShare(totals: Float64Array, p: number): number {
  const count = totals.length - 1;
  return Math.min(count, countAtMost(totals, p * totals[count])) - 1;
}

/** Picks indices with probabilities in proportion to the weights, of which one at least is above 0. */
export function weightedPicker(weights: ArrayLike<number>, random: Random): () => number {
  const totals = runningTotals(weights);
  return () => indexAtShare(totals, random());
}
