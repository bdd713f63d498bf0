import { range } from "../numeric/arrays.ts";
import { BLOCK_ROWS, withScratch } from "../vector/scratch.ts";
import { errorAt, filterRows, type Sample, selectColumns, selectRows } from "./sample.ts";

/** Whether every value is a finite number from low to high, and a whole one if that is asked. */
export function allWithin(values: Float64Array, low: number, high: number, whole = false): boolean {
  const [least, most] = [Math.max(low, -Number.MAX_VALUE), Math.min(high, Number.MAX_VALUE)];
  return withScratch((scratch) => {
    const block = scratch.block(1);
    for (let start = 0; start < values.length; start += BLOCK_ROWS) {
      const rows = Math.min(BLOCK_ROWS, values.length - start);
      scratch.load(values, start, rows, block);
      if (!scratch.kernels.allWithin(block, rows, least, most, Number(whole))) return false;
    }
    return true;
  });
}

/** Whether every value is a finite number. */
export function allFinite(values: Float64Array): boolean {
  return allWithin(values, -Infinity, Infinity);
}

/** The columns that have missing cells. Refuses an infinite value. */
export function incompleteColumns(sample: Sample): number[] {
  return range(sample.columns.length).filter((index) => {
    const column = sample.columns[index];
    if (allFinite(column)) return false;
    const row = Math.max(column.indexOf(Infinity), column.indexOf(-Infinity));
    if (row >= 0) throw errorAt(sample, row, index, "not-a-number", `${column[row]} is not a finite number`);
    return true;
  });
}

/** The rows without a missing cell; the sample itself where that is all of them. */
export function completeRows(sample: Sample): Sample {
  const { columns, upper } = sample;
  if (upper) return filterRows(sample, (row) => columns[0][row] > -Infinity || upper[row] < Infinity);
  const suspects = incompleteColumns(sample).map((index) => columns[index]);
  if (suspects.length === 0) return sample;
  return filterRows(sample, (row) => !suspects.some((column) => Number.isNaN(column[row])));
}

/** Rows that lack the same cells. */
export interface Pattern {
  /** The columns that these rows have. */
  readonly present: readonly number[];
  readonly rows: Uint32Array;
  /** The rows, with only the columns that they have. */
  sample(): Sample;
}

/** Groups the rows by which cells they lack. */
export function missingPatterns(sample: Sample): Pattern[] {
  const { columns, size } = sample;
  // Column by column, the rows that lack it split off from their group.
  const groups = new Int32Array(size);
  const counts = [size];
  for (const index of incompleteColumns(sample)) {
    const column = columns[index];
    const offshoots = new Int32Array(counts.length);
    for (let row = 0; row < size; row++) {
      if (!Number.isNaN(column[row])) continue;
      const group = groups[row];
      offshoots[group] ||= counts.push(0) - 1;
      groups[row] = offshoots[group];
      counts[group]--;
      counts[groups[row]]++;
    }
  }
  const order = new Uint32Array(size);
  let total = 0;
  const ends = counts.map((count) => {
    total += count;
    return total - count;
  });
  for (let row = 0; row < size; row++) order[ends[groups[row]]++] = row;
  const indices = range(columns.length);
  return counts.flatMap((count, group) => {
    if (count === 0) return [];
    const rows = order.subarray(ends[group] - count, ends[group]);
    const present = indices.filter((index) => !Number.isNaN(columns[index][rows[0]]));
    return { present, rows, sample: () => selectRows(selectColumns(sample, present), rows) };
  });
}
