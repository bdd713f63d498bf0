// Selection among keys (doubles), each with an item (a 32-bit index).
import { itemAt, numberAt } from "../../lanes/block";

/** The weight of these items; with `weights` 0, each weighs 1. */
export function weightOf(items: usize, from: i32, to: i32, weights: usize): f64 {
  if (weights === 0) return <f64>(to - from);
  let total = 0.0;
  for (let at = from; at < to; at++) total += load<f64>(numberAt(weights, load<i32>(itemAt(items, at))));
  return total;
}

/** Moves the keys below the pivot, or up to it, to the front, without a branch that could be mispredicted. */
function partition(keys: usize, items: usize, from: i32, to: i32, pivot: f64, inclusive: bool): i32 {
  let split = from;
  for (let at = from; at < to; at++) {
    const key = load<f64>(numberAt(keys, at));
    const item = load<i32>(itemAt(items, at));
    store<f64>(numberAt(keys, at), load<f64>(numberAt(keys, split)));
    store<i32>(itemAt(items, at), load<i32>(itemAt(items, split)));
    store<f64>(numberAt(keys, split), key);
    store<i32>(itemAt(items, split), item);
    split += inclusive ? i32(key <= pivot) : i32(key < pivot);
  }
  return split;
}

/**
 * Quickselect by weight: gives the place at which the weights of the items, in the order of their keys, reach
 * `wanted`. No larger key is left before that place, and no smaller one after.
 */
export function selectWeight(keys: usize, items: usize, from: i32, to: i32, wanted: f64, weights: usize): i32 {
  while (to - from > 1) {
    const quarter = (to - from) >> 2;
    const a = v128.load64_splat(numberAt(keys, from + quarter));
    const b = v128.load64_splat(numberAt(keys, (from + to) >>> 1));
    const c = v128.load64_splat(numberAt(keys, to - 1 - quarter));
    const pivot = f64x2.extract_lane(f64x2.pmax(f64x2.pmin(a, b), f64x2.pmin(f64x2.pmax(a, b), c)), 0);
    let split = partition(keys, items, from, to, pivot, false);
    // Where nothing is below the pivot, its equals are set apart.
    const tied = split === from;
    if (tied) split = max(from + 1, partition(keys, items, from, to, pivot, true));
    const below = weightOf(items, from, split, weights);
    if (tied && (below >= wanted || split === to)) return split - 1;
    if (below >= wanted) to = split;
    else {
      wanted -= below;
      from = split;
    }
  }
  return from;
}
