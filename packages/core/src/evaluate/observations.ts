// A repeated row and a weight of 2 are the same thing, so both become one row with a weight before folds are cut.
import { rowsWhere, type Sample, selectRows } from "../data/sample.ts";
import { range, sum } from "../numeric/arrays.ts";

/** A row recurs by chance if independent columns would give it at least this share of the weight that it has. */
const LEAST_CHANCE = 1 / 20;
/**
 * Columns of few values often repeat each other, which independence would take for copying. So they do not
 * count against a row that holds this share of its class.
 */
const COMMON_SHARE = 1 / 50;
const FEW_VALUES = 10;

/** Rows of one class, no two alike. */
export interface DistinctRows extends Sample {
  readonly weights: Float64Array;
  /**
   * How many separate observations each row stands for: its weight where it recurs by chance, as in a table
   * of counts, and 1 where it is a copy of one measurement.
   */
  readonly observations: Float64Array;
}

function rowHashes({ columns, size }: Sample): Int32Array {
  const hashes = new Int32Array(size);
  const cell = new Float64Array(1);
  const halves = new Int32Array(cell.buffer);
  for (const column of columns) {
    for (let row = 0; row < size; row++) {
      // Zeros of either sign, and missing cells of any bits, must hash alike.
      cell[0] = column[row] || 0;
      let hash = Math.imul(hashes[row] ^ halves[0], 0x9e3779b1);
      hash = Math.imul(hash ^ (hash >>> 15) ^ halves[1], 0x85ebca6b);
      hashes[row] = hash ^ (hash >>> 16);
    }
  }
  return hashes;
}

/** Keeps the first of equal rows, with the weight of them all. */
function mergeCopies(sample: Sample): Sample & { weights: Float64Array } {
  const { columns, size } = sample;
  const hashes = rowHashes(sample);
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * size + 1))).fill(-1);
  const mask = slots.length - 1;
  const alike = (a: number, b: number): boolean =>
    hashes[a] === hashes[b] && columns.every((cells) => cells[a] === cells[b] || Object.is(cells[a], cells[b]));
  const totals = new Float64Array(size);
  for (let row = 0; row < size; row++) {
    let slot = hashes[row] & mask;
    while (slots[slot] >= 0 && !alike(slots[slot], row)) slot = (slot + 1) & mask;
    if (slots[slot] < 0) slots[slot] = row;
    totals[slots[slot]] += sample.weights ? sample.weights[row] : 1;
  }
  const rows = rowsWhere(size, (row) => totals[row] > 0);
  const merged = { ...sample, weights: totals };
  return rows.length === size ? merged : (selectRows(merged, rows) as typeof merged);
}

function hasFewValues(classes: readonly Sample[], column: number): boolean {
  if (classes[0].variables?.[column].categories) return true;
  const values = new Set<number>();
  return classes.every(({ columns }) => columns[column].every((value) => values.add(value).size <= FEW_VALUES));
}

/** The distinct rows of each class, in order of first appearance. All weights must be positive. */
export function countObservations(samples: readonly Sample[]): DistinctRows[] {
  const classes = samples.map(mergeCopies);
  const classTotals = classes.map(({ weights }) => sum(weights));
  const total = sum(classTotals);
  // `chance` ends as the row's expected weight under independent columns, over the weight that it has.
  let recurring = classes.flatMap(({ size, weights }, index) =>
    Array.from(
      rowsWhere(size, (row) => weights[row] > 1),
      (row) => ({
        index,
        row,
        chance: total / weights[row],
        common: weights[row] >= COMMON_SHARE * classTotals[index],
      }),
    ),
  );
  for (const column of range(classes[0].columns.length)) {
    if (recurring.length === 0) break;
    const totals = new Map(recurring.map(({ index, row }) => [classes[index].columns[column][row], 0]));
    for (const { columns, weights } of classes) {
      columns[column].forEach((value, row) => {
        const known = totals.get(value);
        if (known !== undefined) totals.set(value, known + weights[row]);
      });
    }
    const few = hasFewValues(classes, column);
    for (const entry of recurring) {
      if (few && entry.common) continue;
      entry.chance *= (totals.get(classes[entry.index].columns[column][entry.row]) ?? 0) / total;
    }
    recurring = recurring.filter(({ chance }) => chance >= LEAST_CHANCE);
  }
  const distinct = classes.map((sample) => ({ ...sample, observations: new Float64Array(sample.size).fill(1) }));
  for (const { index, row } of recurring) distinct[index].observations[row] = Math.round(classes[index].weights[row]);
  return distinct;
}
