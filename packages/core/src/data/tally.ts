import { sum } from "../numeric/arrays.ts";
import { countAtMost } from "../numeric/totals.ts";
import { filterRows, type Sample } from "./sample.ts";

/** The distinct values of one variable in ascending order, and the weight of each. */
export interface Tally {
  readonly values: Float64Array;
  readonly weights: Float64Array;
  readonly total: number;
}

/** Sorts values and joins the equal ones. */
export function sortedTally(column: Float64Array, rowWeights?: Float64Array): Tally {
  const sorted = column.slice().sort();
  const counts = new Float64Array(sorted.length);
  let size = 0;
  for (let row = 0; row < sorted.length; row++) {
    if (size === 0 || sorted[row] !== sorted[size - 1]) sorted[size++] = sorted[row];
    if (!rowWeights) counts[size - 1]++;
  }
  const [values, weights] = [sorted.subarray(0, size), counts.subarray(0, size)];
  if (rowWeights) {
    for (let row = 0; row < column.length; row++) weights[countAtMost(values, column[row]) - 1] += rowWeights[row];
  }
  return { values, weights, total: sum(weights) };
}

const tallies = /* @__PURE__ */ new WeakMap<Sample, Tally>();

/** The tally of a sample's first column. Each step of a report needs it, so it is sorted once. */
export function tallyOf(sample: Sample): Tally {
  const known = tallies.get(sample) ?? sortedTally(sample.columns[0], sample.weights);
  tallies.set(sample, known);
  return known;
}

const exactRows = /* @__PURE__ */ new WeakMap<Sample, Sample>();

/** The tally of the values that are not censored, likewise sorted once. */
export function exactTallyOf(sample: Sample): Tally {
  const { columns, upper } = sample;
  if (!upper) return tallyOf(sample);
  const exact = exactRows.get(sample) ?? filterRows(sample, (row) => columns[0][row] === upper[row]);
  exactRows.set(sample, exact);
  return tallyOf(exact);
}

/** A tally as weighted rows. */
export function tallySample({ values, weights }: Pick<Tally, "values" | "weights">): Sample {
  return { columns: [values], size: values.length, weights };
}

/** For each of these ascending shares, the least value with that share of the weight at or below it. */
export function tallyQuantiles({ values, weights, total }: Tally, shares: readonly number[]): number[] {
  let index = 0;
  let below = weights[0];
  return shares.map((share) => {
    while (below < share * total * (1 - 1e-14) && index < values.length - 1) below += weights[++index];
    return values[index];
  });
}

/** The weight in each cell (−∞, e₀], (e₀, e₁], …, (eₖ, ∞) of these ascending edges. */
export function cellWeights({ values, weights }: Tally, edges: ArrayLike<number>): Float64Array {
  const cells = new Float64Array(edges.length + 1);
  let cell = 0;
  for (let index = 0; index < values.length; index++) {
    while (cell < edges.length && values[index] > edges[cell]) cell++;
    cells[cell] += weights[index];
  }
  return cells;
}

/**
 * Cuts ordered rows into runs that are `width` wide in log(p / (1 − p)), where p is the share of the weight below: long
 * in the centre and single rows in the tails. Gives the index after each run.
 */
export function runEnds(weights: ArrayLike<number>, width: number): number[] {
  const total = sum(weights);
  const ends: number[] = [];
  let below = 0;
  for (let index = 0; index < weights.length; ) {
    const reach = below + width * below * (1 - below / total);
    do below += weights[index++];
    while (index < weights.length && below + weights[index] <= reach);
    ends.push(index);
  }
  return ends;
}
