import type { Sample } from "../data/sample.ts";
import type { Scratch } from "../vector/scratch.ts";
import type { Candidates } from "./candidates.ts";

/** Points to search among. Differences are taken before scaling, so that a large offset costs no digits. */
export interface Points extends Pick<Sample, "columns" | "size" | "weights"> {
  /** What the difference along each column is multiplied by. */
  readonly scales: Float64Array;
}

/** Searches for one query after another. */
export interface Search {
  /** Announces the next queries, which lie end to end. */
  prepare(queries: Float64Array, count: number): void;
  /** Offers every point that is among the nearest of weight k to this one of the queries, and perhaps others. */
  find(query: number, k: number, found: Candidates): void;
}

/** Points arranged for searching. */
export type Index = (scratch: Scratch) => Search;

/** The points, row after row. */
export function rowMajor({ columns, size }: Points): Float64Array {
  const dimension = columns.length;
  const cells = new Float64Array(size * dimension);
  columns.forEach((values, column) => {
    for (let row = 0; row < size; row++) cells[row * dimension + column] = values[row];
  });
  return cells;
}

/** The squared distance between the rows that start at these places. */
export function squaredDistance(
  a: Float64Array,
  atA: number,
  b: Float64Array,
  atB: number,
  scales: Float64Array,
): number {
  let total = 0;
  for (let column = 0; column < scales.length; column++) {
    const gap = (a[atA + column] - b[atB + column]) * scales[column];
    total += gap * gap;
  }
  return total;
}
