import { range, sum } from "./arrays.ts";

/** The value at which the running weight passes `half`, or midway between two where it stops exactly there. */
function sortedMiddle(values: Float64Array, weights: Float64Array | undefined, half: number, slack: number): number {
  if (!weights) {
    const sorted = values.slice().sort();
    const [low, high] = [sorted[Math.ceil(half) - 1], sorted[Math.floor(half)]];
    return low === high ? low : low / 2 + high / 2;
  }
  const order = range(values.length).sort((a, b) => values[a] - values[b]);
  let [at, running] = [0, weights[order[0]]];
  while (running < half - slack) running += weights[order[++at]];
  const [low, high] = [values[order[at]], values[order[Math.min(at + 1, order.length - 1)]]];
  return running > half + slack ? low : low / 2 + high / 2;
}

/** Copies out the rows from low to high, and weighs those and the rows below. It has no branch to mispredict. */
function between(values: Float64Array, weights: Float64Array | undefined, low: number, high: number) {
  const kept = new Float64Array(values.length);
  const keptWeights = weights && new Float64Array(values.length);
  let count = 0;
  let below = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const under = +(value < low);
    kept[count] = value;
    if (weights && keptWeights) {
      keptWeights[count] = weights[row];
      below += under * weights[row];
    } else below += under;
    count += +(value <= high) - under;
  }
  return { values: kept.subarray(0, count), weights: keptWeights?.subarray(0, count), below };
}

/** Narrows to the stretch that a sorted subsample says will hold the answer, as Floyd and Rivest do. */
function middle(
  values: Float64Array,
  weights: Float64Array | undefined,
  half: number,
  total: number,
  slack: number,
): number {
  if (values.length <= 400) return sortedMiddle(values, weights, half, slack);
  const size = Math.floor(4 * Math.sqrt(values.length));
  const probe = new Float64Array(size);
  // Steps of the golden ratio spread evenly, and fall in with no period of the data.
  for (let index = 0; index < size; index++)
    probe[index] = values[Math.floor(((index * 0.6180339887498949) % 1) * values.length)];
  probe.sort();
  const [rank, margin] = [Math.floor((size * half) / total), Math.ceil(1.5 * Math.sqrt(size))];
  const [low, high] = [probe[rank - margin] ?? -Infinity, probe[rank + margin] ?? Infinity];
  const part = between(values, weights, low, high);
  const inside = part.weights ? sum(part.weights) : part.values.length;
  const rest = half - part.below;
  if (!(rest > slack && rest < inside - slack)) return sortedMiddle(values, weights, half, slack);
  if (low === high) return low;
  if (part.values.length > 0.9 * values.length) return sortedMiddle(part.values, part.weights, rest, slack);
  return middle(part.values, part.weights, rest, inside, slack);
}

/** The weighted median. Where the weight splits evenly between two values, it is midway between them. */
export function median(values: Float64Array, weights?: Float64Array): number {
  const total = weights ? sum(weights) : values.length;
  return middle(values, weights, total / 2, total, total * 1e-14);
}
