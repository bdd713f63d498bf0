// A repeated row and a weight of 2 are the same thing, so both become one row with a weight before folds are cut.

import { mergeEqualRows } from "../data/equal-rows.ts";
import type { Sample } from "../data/sample.ts";
import { sum } from "../numeric/arrays.ts";
import { countAtMost } from "../numeric/totals.ts";

/** Rows that all have a weight. */
export type WeightedRows = Sample & { readonly weights: Float64Array };

/** A row recurs by chance if independent columns would give it at least this share of the weight that it has. */
const LEAST_CHANCE = 1 / 20;
/**
 * Columns of few values often repeat each other, which independence would take for copying. So they do not
 * count against a row that holds this share of its class.
 */
const COMMON_SHARE = 1 / 50;
const FEW_VALUES = 10;

/** Rows of one class, no two alike. */
export interface DistinctRows extends WeightedRows {
  /**
   * How many separate observations each row stands for: its weight where it recurs by chance, as in a table
   * of counts, and 1 where it is a copy of one measurement.
   */
  readonly observations: Float64Array;
}

function hasFewValues(classes: readonly Sample[], column: number): boolean {
  if (classes[0].variables?.[column].categories) return true;
  const values = new Set<number>();
  return classes.every(({ columns }) => columns[column].every((value) => values.add(value).size <= FEW_VALUES));
}

/** A missing cell is a value like any other, and sorts last. */
function orderable(cell: number): number {
  return Number.isNaN(cell) ? Infinity : cell;
}

/** Gives the weight of the rows of all classes that have a value in this column. `values` lists those asked for. */
function weightsOfValues(
  classes: readonly WeightedRows[],
  column: number,
  values: Float64Array,
): (cell: number) => number {
  values.sort();
  const totals = new Float64Array(values.length);
  const placeOf = (cell: number): number => countAtMost(values, orderable(cell)) - 1;
  for (const { columns, weights } of classes) {
    columns[column].forEach((cell, row) => {
      const place = placeOf(cell);
      if (values[place] === orderable(cell)) totals[place] += weights[row];
    });
  }
  return (cell) => totals[placeOf(cell)];
}

/**
 * For each row of weight above 1, its expected weight under independent columns over the weight that it has. It is
 * left unfinished once it falls below `LEAST_CHANCE`, and is 0 for the other rows.
 */
function chancesOfRecurring(classes: readonly WeightedRows[]): Float64Array[] {
  const classTotals = classes.map(({ weights }) => sum(weights));
  const total = sum(classTotals);
  const chances = classes.map(({ weights }) => weights.map((weight) => (weight > 1 ? total / weight : 0)));
  const eachCandidate = (visit: (index: number, row: number) => void): void =>
    chances.forEach((own, index) => {
      for (let row = 0; row < own.length; row++) if (own[row] >= LEAST_CHANCE) visit(index, row);
    });
  const values = new Float64Array(sum(classes.map(({ size }) => size)));
  for (let column = 0; column < classes[0].columns.length; column++) {
    let count = 0;
    eachCandidate((index, row) => {
      values[count++] = orderable(classes[index].columns[column][row]);
    });
    if (count === 0) break;
    const weightOf = weightsOfValues(classes, column, values.subarray(0, count));
    const few = hasFewValues(classes, column);
    eachCandidate((index, row) => {
      const { columns, weights } = classes[index];
      const common = weights[row] >= COMMON_SHARE * classTotals[index];
      if (!(few && common)) chances[index][row] *= weightOf(columns[column][row]) / total;
    });
  }
  return chances;
}

/** The distinct rows of each class, in order of first appearance. All weights must be positive. */
export function countObservations(samples: readonly Sample[]): DistinctRows[] {
  const classes = samples
    .map(mergeEqualRows)
    .map((rows) => ({ ...rows, weights: rows.weights ?? new Float64Array(rows.size).fill(1) }));
  return chancesOfRecurring(classes).map((observations, index) => {
    const { weights, size } = classes[index];
    // Each chance gives way to its count, which saves a column of memory.
    for (let row = 0; row < size; row++) {
      observations[row] = observations[row] >= LEAST_CHANCE ? Math.round(weights[row]) : 1;
    }
    return { ...classes[index], observations };
  });
}
