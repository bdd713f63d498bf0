import { others, range } from "../numeric/arrays.ts";
import { errorAt, filterRows, type Sample, selectColumns, selectRows } from "./sample.ts";

/** Whether every value is a finite number. */
export function allFinite(values: Float64Array): boolean {
  // x − x is 0 for finite x alone. Four sums keep the processor busy.
  let [a, b, c, d] = [0, 0, 0, 0];
  let index = 0;
  for (; index + 4 <= values.length; index += 4) {
    a += values[index] - values[index];
    b += values[index + 1] - values[index + 1];
    c += values[index + 2] - values[index + 2];
    d += values[index + 3] - values[index + 3];
  }
  for (; index < values.length; index++) a += values[index] - values[index];
  return a + b + c + d === 0;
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
