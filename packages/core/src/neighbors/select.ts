/** Moves the keys below the pivot to the front, each with its item, without a branch that could be mispredicted. */
function partition(keys: Float64Array, items: Int32Array, low: number, high: number, pivot: number): number {
  let split = low;
  for (let at = low; at < high; at++) {
    const key = keys[at];
    const item = items[at];
    keys[at] = keys[split];
    items[at] = items[split];
    keys[split] = key;
    items[split] = item;
    split += +(key < pivot);
  }
  return split;
}

/**
 * Quickselect by weight, from `from` up to `to`: gives the place at which the weights of the items, in the order of their
 * keys, reach `weight`. No larger key is left before that place, and no smaller one after. Weights default to 1.
 */
export function selectWeight(
  keys: Float64Array,
  items: Int32Array,
  from: number,
  to: number,
  weight: number,
  weights?: Float64Array,
): number {
  let low = from;
  let high = to;
  let wanted = weight;
  while (high - low > 1) {
    const quarter = (high - low) >>> 2;
    const a = keys[low + quarter];
    const b = keys[(low + high) >>> 1];
    const c = keys[high - 1 - quarter];
    const pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
    let split = partition(keys, items, low, high, pivot);
    // Where nothing is below the pivot, its equals are set apart, by the very next number.
    const tied = split === low;
    if (tied) {
      const next = pivot + (Math.abs(pivot) * 1.2e-16 || Number.MIN_VALUE);
      split = next > pivot ? partition(keys, items, low, high, next) : high;
    }
    let below = split - low;
    if (weights) {
      below = 0;
      for (let at = low; at < split; at++) below += weights[items[at]];
    }
    if (tied && (below >= wanted || split === high)) return split - 1;
    if (below >= wanted) high = split;
    else {
      wanted -= below;
      low = split;
    }
  }
  return low;
}
