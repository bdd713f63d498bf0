import type { Place, Variable } from "@densitas/schemas";
import { DensitasError, type ErrorCode } from "../errors.ts";
import { pick, range, sum } from "../numeric/arrays.ts";
import { quoted } from "../wording.ts";

/** Data as every estimator sees it: columns of equal length, with NaN for a missing cell. */
export interface Sample {
  readonly columns: readonly Float64Array[];
  readonly size: number;
  /** Frequencies: weight 2 equals a repeated row. */
  readonly weights?: Float64Array;
  /** For censored data: each value lies between the one column and this. Equal ends are exact; open ones infinite. */
  readonly upper?: Float64Array;
  readonly variables?: readonly Variable[];
  /** For messages: the line of the file that each row came from. */
  readonly lines?: Uint32Array;
  /** For messages: the index that each row had in the data given. */
  readonly rows?: Uint32Array;
}

/** The weight of all the rows. */
export function totalWeight(sample: Sample): number {
  return sample.weights ? sum(sample.weights) : sample.size;
}

// Each of these two loops sees one kind of array, so that V8 compiles it for that kind alone.
function gatherRows(values: Float64Array, rows: Uint32Array): Float64Array {
  const into = new Float64Array(rows.length);
  const count = rows.length | 0;
  let at = 0;
  for (; at + 4 <= count; at += 4) {
    into[at] = values[rows[at]];
    into[at + 1] = values[rows[at + 1]];
    into[at + 2] = values[rows[at + 2]];
    into[at + 3] = values[rows[at + 3]];
  }
  for (; at < count; at++) into[at] = values[rows[at]];
  return into;
}

function gatherPlaces(places: Uint32Array, rows: Uint32Array): Uint32Array {
  const picked = new Uint32Array(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = places[rows[at]];
  return picked;
}

/** These rows of a sample, in this order. */
export function selectRows(sample: Sample, rows: Uint32Array): Sample {
  const { lines, rows: earlier } = sample;
  return {
    columns: sample.columns.map((column) => gatherRows(column, rows)),
    size: rows.length,
    weights: sample.weights && gatherRows(sample.weights, rows),
    upper: sample.upper && gatherRows(sample.upper, rows),
    variables: sample.variables,
    lines: lines && gatherPlaces(lines, rows),
    rows: earlier ? gatherPlaces(earlier, rows) : rows,
  };
}

/** The rows from `start` up to `end` of a selection, without a copy. */
export function sliceRows(
  { columns, weights, upper, variables, lines, rows }: Sample,
  start: number,
  end: number,
): Sample {
  return {
    columns: columns.map((column) => column.subarray(start, end)),
    size: end - start,
    weights: weights?.subarray(start, end),
    upper: upper?.subarray(start, end),
    variables,
    lines: lines?.subarray(start, end),
    rows: rows?.subarray(start, end),
  };
}

/** The indices below `size` that pass the test. */
export function rowsWhere(size: number, test: (row: number) => boolean): Uint32Array {
  const rows = new Uint32Array(size);
  let count = 0;
  for (let row = 0; row < size; row++) if (test(row)) rows[count++] = row;
  return rows.subarray(0, count);
}

/** The rows that pass the test; the sample itself where all do. */
export function filterRows(sample: Sample, test: (row: number) => boolean): Sample {
  const rows = rowsWhere(sample.size, test);
  return rows.length === sample.size ? sample : selectRows(sample, rows);
}

/** The variables of some data; those without names are called by their position, from 1. */
export function variablesOf(dimension: number, variables?: readonly Variable[]): readonly Variable[] {
  return variables ?? range(dimension).map((index) => ({ name: String(index + 1) }));
}

/** These columns of a sample, without a copy. */
export function selectColumns(sample: Sample, kept: readonly number[]): Sample {
  const variables = pick(variablesOf(sample.columns.length, sample.variables), kept);
  return { ...sample, columns: pick(sample.columns, kept), variables };
}

/** `column "x"`, for messages. */
export function columnName(variables: readonly Variable[] | undefined, index: number): string {
  return `column ${quoted(variables?.[index]?.name ?? index + 1)}`;
}

/** An error about one row, or one cell, of a sample, that names its place in the user's terms. */
export function errorAt(
  sample: Sample,
  row: number,
  column: number | undefined,
  code: ErrorCode,
  message: string,
): DensitasError {
  const place: Place = {
    ...(sample.lines ? { line: sample.lines[row] } : { row: sample.rows?.[row] ?? row }),
    column: column === undefined ? undefined : sample.variables?.[column]?.name,
  };
  const where = [place.row === undefined ? `line ${place.line}` : `row ${place.row + 1}`];
  if (column !== undefined && (sample.variables || sample.columns.length > 1)) {
    where.push(columnName(sample.variables, column));
  }
  return new DensitasError(code, `${where.join(", ")}: ${message}`, place);
}
