// A row with a missing cell still places a window on the axes that it has. Along a missing axis its weight is
// spread over the values that its nearest rows have there, which keeps separate clusters separate.
import { joinSamples } from "../data/join.ts";
import { completeRows } from "../data/missing.ts";
import { rowsWhere, type Sample } from "../data/sample.ts";
import { gather, range } from "../numeric/arrays.ts";
import { covarianceOf, summarizeMoments } from "../summaries/moments.ts";

/** The search looks at about this many cells in all, and so at fewer rows the more have gaps. */
const BUDGET = 3e7;
const [LEAST_CANDIDATES, MOST_CANDIDATES] = [16, 1000];

/** At most `count` of the items, evenly spaced. */
function spaced(items: ArrayLike<number>, count: number): number[] {
  const kept = Math.min(count, items.length);
  return range(kept).map((index) => items[Math.floor(((index + 0.5) * items.length) / kept)]);
}

function present(column: Float64Array): Float64Array {
  return column.filter((value) => !Number.isNaN(value));
}

/** The mean squared difference over the cells that both rows have; infinite where they share none. */
function distance(columns: readonly Float64Array[], scales: readonly number[], a: number, b: number): number {
  let [total, shared] = [0, 0];
  for (let axis = 0; axis < columns.length; axis++) {
    const gap = (columns[axis][a] - columns[axis][b]) * scales[axis];
    if (Number.isNaN(gap)) continue;
    total += gap * gap;
    shared++;
  }
  // One unit more keeps a chance likeness in few cells from counting as nearness.
  return shared > 0 ? (total + 1) / shared : Infinity;
}

/** The values in this column of the `count` nearest candidates that have one, the nearest first. */
function nearestValues(
  column: Float64Array,
  candidates: readonly number[],
  distances: Float64Array,
  count: number,
): number[] {
  const nearest: number[] = [];
  for (let at = 0; at < candidates.length; at++) {
    if (distances[at] >= (distances[nearest[count - 1]] ?? Infinity) || Number.isNaN(column[candidates[at]])) continue;
    const place = nearest.findIndex((other) => distances[at] < distances[other]);
    nearest.splice(place < 0 ? nearest.length : place, 0, at);
    nearest.length = Math.min(nearest.length, count);
  }
  return nearest.map((at) => column[candidates[at]]);
}

/** 1 / the standard deviation of the values that a column has; 0 where they do not vary. */
function scaleOf(column: Float64Array): number {
  const values = present(column);
  const variance = values.length > 0 ? covarianceOf(summarizeMoments({ columns: [values] }))[0][0] : 0;
  return variance > 0 ? variance ** -0.5 : 0;
}

/** Evenly spaced quantiles of a column: in the class, or failing that in all classes. */
function typicalValues(sample: Sample, all: readonly Sample[], axis: number, count: number): number[] {
  const valuesIn = ({ columns }: Sample): number[] => spaced(present(columns[axis]), MOST_CANDIDATES);
  const own = valuesIn(sample);
  const values = own.length > 0 ? own : spaced(all.flatMap(valuesIn), MOST_CANDIDATES);
  values.sort((a, b) => a - b);
  return spaced(values, count);
}

/**
 * Replaces each row that has gaps by `copies` rows that share its weight. Where no row of its class can give a
 * value, typical ones serve.
 */
function filled(sample: Sample, all: readonly Sample[], copies: number): Sample[] {
  const { columns, size } = sample;
  const lacking = (row: number): number => columns.reduce((count, column) => count + +Number.isNaN(column[row]), 0);
  const useful = rowsWhere(size, (row) => lacking(row) < columns.length);
  // A row without any cell says nothing about the density, unless its class has no other.
  const gapped = useful.length > 0 ? useful.filter((row) => lacking(row) > 0) : Uint32Array.of(0);
  const scales = columns.map(scaleOf);
  const fallbacks = columns.map((_, axis) => typicalValues(sample, all, axis, copies));
  const affordable = Math.floor(BUDGET / (gapped.length * columns.length));
  const candidates = spaced(useful, Math.max(LEAST_CANDIDATES, Math.min(MOST_CANDIDATES, affordable)));
  const weights = Float64Array.from(gapped, (row) => (sample.weights?.[row] ?? 1) / copies);
  const parts = range(copies).map(() => ({
    columns: columns.map((column) => gather(column, gapped)),
    size: gapped.length,
    weights,
  }));
  const distances = new Float64Array(candidates.length);
  gapped.forEach((row, at) => {
    for (let index = 0; index < candidates.length; index++)
      distances[index] = distance(columns, scales, row, candidates[index]);
    columns.forEach((column, axis) => {
      if (!Number.isNaN(column[row])) return;
      const nearest = nearestValues(column, candidates, distances, copies);
      const donated = nearest.length > 0 ? nearest : fallbacks[axis];
      for (let copy = 0; copy < copies; copy++) parts[copy].columns[axis][at] = donated[copy % donated.length];
    });
  });
  return parts;
}

/** The classes without gaps. Every column must have a value in some class. */
export function withDonors(classes: readonly Sample[], copies: number): Sample[] {
  const complete = classes.map(completeRows);
  if (complete.every((own, index) => own === classes[index])) return complete;
  return complete.map((own, index) => {
    const weighted = { ...own, weights: own.weights ?? new Float64Array(own.size).fill(1) };
    return own === classes[index] ? weighted : joinSamples([weighted, ...filled(classes[index], classes, copies)]);
  });
}
