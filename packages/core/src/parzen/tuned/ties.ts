import type { Tally } from "../../data/tally.ts";
import { sum } from "../../numeric/arrays.ts";

/** How many values on each side count as the neighbourhood of one. */
const NEIGHBORS = 4;
/** A spike holds at least this share of the weight, and this many times the weight of any neighbour. */
const SPIKE_SHARE = 0.02;
const SPIKE_RATIO = 8;

/** The step to which the values near this one were rounded: the least gap, if half the gaps are such. Otherwise 0. */
export function resolutionAt(values: Float64Array, index: number): number {
  const first = Math.max(1, Math.min(index - NEIGHBORS + 1, values.length - 2 * NEIGHBORS));
  const end = Math.min(values.length, first + 2 * NEIGHBORS);
  let [least, alike] = [Infinity, 0];
  for (let at = first; at < end; at++) least = Math.min(least, values[at] - values[at - 1]);
  // The slack allows for a step such as 1 / 60 that was itself written with few digits.
  for (let at = first; at < end; at++) if (values[at] - values[at - 1] <= 1.1 * least) alike++;
  return alike >= Math.max(2, (end - first) / 2) ? least : 0;
}

/** A value that recurs far more than those around it, such as the zero of rainfall. */
export interface Spike {
  readonly value: number;
  readonly share: number;
  /** The distance to the nearest other value. */
  readonly room: number;
}

/** The list without the items at these ascending indices. Losing only its ends takes no copy. */
function without(list: Float64Array, indices: readonly number[]): Float64Array {
  const [start, end] = [Number(indices[0] === 0), list.length - Number(indices.at(-1) === list.length - 1)];
  if (end - start === list.length - indices.length) return list.subarray(start, end);
  const kept = list.slice();
  for (const index of indices.toReversed()) kept.copyWithin(index, index + 1);
  return kept.subarray(0, -indices.length);
}

/** Sets the spikes apart, which smoothing would smear over the rest. */
export function withoutSpikes(all: Tally): { rest: Tally; spikes: Spike[] } {
  const { values, weights, total } = all;
  const found: number[] = [];
  for (let index = 0; index < values.length; index++) {
    if (weights[index] < SPIKE_SHARE * total || weights[index] <= 1) continue;
    const first = Math.max(0, index - NEIGHBORS);
    const around = weights.subarray(first, index + NEIGHBORS + 1);
    if (around.every((weight, at) => first + at === index || weight * SPIKE_RATIO <= weights[index])) found.push(index);
  }
  if (found.length === 0 || values.length - found.length < 2) return { rest: all, spikes: [] };
  const rest = { values: without(values, found), weights: without(weights, found) };
  const spikes = found.map((index) => ({
    value: values[index],
    share: weights[index] / total,
    room: Math.min(values[index] - (values[index - 1] ?? -Infinity), (values[index + 1] ?? Infinity) - values[index]),
  }));
  return { rest: { ...rest, total: sum(rest.weights) }, spikes };
}
