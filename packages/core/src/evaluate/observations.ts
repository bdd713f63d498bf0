// A repeated row and a weight of 2 are the same thing, so both become one row with a weight before folds are cut.

import { mergeEqualRows } from "../data/equal-rows.ts";
import { rowsWhere, type Sample } from "../data/sample.ts";
import { sum } from "../numeric/arrays.ts";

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

/** For each of these values, the weight of the rows of all classes that have it in this column. */
function weightsOfValues(classes: readonly WeightedRows[], column: number, values: readonly number[]): number[] {
  const totals = new Map(values.map((value) => [value, 0]));
  for (const { columns, weights } of classes) {
    columns[column].forEach((value, row) => {
      const known = totals.get(value);
      if (known !== undefined) totals.set(value, known + weights[row]);
    });
  }
  return values.map((value) => totals.get(value) ?? 0);
}

/** The rows of weight above 1 that independent columns could well have repeated, and the class of each. */
function recurringByChance(classes: readonly WeightedRows[]): { index: number; row: number }[] {
  const classTotals = classes.map(({ weights }) => sum(weights));
  const total = sum(classTotals);
  // `chance` ends as the row's expected weight under independent columns, over the weight that it has.
  let recurring = classes.flatMap(({ size, weights }, index) => {
    const repeated = rowsWhere(size, (row) => weights[row] > 1);
    const least = COMMON_SHARE * classTotals[index];
    return Array.from(repeated, (row) => ({ index, row, chance: total / weights[row], common: weights[row] >= least }));
  });
  for (let column = 0; column < classes[0].columns.length && recurring.length > 0; column++) {
    const values = recurring.map(({ index, row }) => classes[index].columns[column][row]);
    const weights = weightsOfValues(classes, column, values);
    const few = hasFewValues(classes, column);
    recurring.forEach((entry, at) => {
      if (!(few && entry.common)) entry.chance *= weights[at] / total;
    });
    recurring = recurring.filter(({ chance }) => chance >= LEAST_CHANCE);
  }
  return recurring;
}

/** The distinct rows of each class, in order of first appearance. All weights must be positive. */
export function countObservations(samples: readonly Sample[]): DistinctRows[] {
  const classes = samples
    .map(mergeEqualRows)
    .map((rows) => ({ ...rows, weights: rows.weights ?? new Float64Array(rows.size).fill(1) }));
  const observations = classes.map(({ size }) => new Float64Array(size).fill(1));
  for (const { index, row } of recurringByChance(classes)) {
    observations[index][row] = Math.round(classes[index].weights[row]);
  }
  return classes.map((rows, index) => ({ ...rows, observations: observations[index] }));
}
