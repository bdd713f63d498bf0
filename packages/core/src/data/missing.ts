import { others, range } from "../numeric/arrays.ts";
import { BLOCK_ROWS, withScratch } from "../vector/scratch.ts";
import { errorAt, filterRows, type Sample, selectColumns, selectRows } from "./sample.ts";

/** Whether every value is a finite number. */
export function allFinite(values: Float64Array): boolean {
  if (values.length < 64) {
    for (let index = 0; index < values.length; index++) if (!Number.isFinite(values[index])) return false;
    return true;
  }
  return withScratch((scratch) => {
    const block = scratch.block(1);
    for (let start = 0; start < values.length; start += BLOCK_ROWS) {
      const rows = Math.min(BLOCK_ROWS, values.length - start);
      scratch.load(values, start, rows, block);
      if (!scratch.kernels.allFinite(block, 1, rows)) return false;
    }
    return true;
  });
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
  const suspects = incompleteColumns(sample);
  const groups = new Map<string, number[]>();
  for (let row = 0; row < sample.size; row++) {
    let absent = "";
    for (const index of suspects) if (Number.isNaN(sample.columns[index][row])) absent += `${index},`;
    const group = groups.get(absent);
    if (group) group.push(row);
    else groups.set(absent, [row]);
  }
  return [...groups].map(([absent, members]) => {
    const present = others(sample.columns.length, absent.split(",").slice(0, -1).map(Number));
    const rows = new Uint32Array(members);
    return { present, rows, sample: () => selectRows(selectColumns(sample, present), rows) };
  });
}
