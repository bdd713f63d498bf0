import type { Variable } from "@densitas/schemas";
import { DensitasError } from "../errors.ts";
import { range } from "../numeric/arrays.ts";
import { withScratch } from "../vector/scratch.ts";
import { counted } from "../wording.ts";
import { type DataRecord, numericVariables, recordsToSample } from "./records.ts";
import { errorAt, type Sample } from "./sample.ts";

/** A number, or a missing one: NaN, null or undefined. */
export type Cell = number | null | undefined;
/** The values of one variable, or the cells of one row. */
export type Cells = ArrayLike<Cell>;
/** Columns of numbers, which are used without a copy. */
export type Columns = Pick<Sample, "columns"> & Partial<Sample>;
/** What every function takes: the values of one variable, rows, records by column name, or columns. */
export type Data = Cells | readonly Cells[] | readonly DataRecord[] | Columns;

const TILE_ROWS = 512;

function isList(value: unknown): value is Cells {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/** Whether data is a list of records. */
export function isRecords(data: unknown): data is readonly DataRecord[] {
  const first: unknown = Array.isArray(data) ? data[0] : undefined;
  return typeof first === "object" && first !== null && !isList(first);
}

function missingOrRefused(cell: unknown, sample: Sample, row: number, column: number): number {
  if (cell === null || cell === undefined) return Number.NaN;
  const shown = typeof cell === "string" ? `the text ${JSON.stringify(cell)}` : `a value of type ${typeof cell}`;
  throw errorAt(sample, row, column, "not-a-number", `${shown} is not a number`);
}

/** The values as a column, without a copy where they are one already. */
export function toColumn(values: Cells): Float64Array {
  if (values instanceof Float64Array) return values;
  const column = new Float64Array(values.length);
  const sample = { columns: [column], size: column.length };
  for (let row = 0; row < column.length; row++) {
    const cell = values[row];
    column[row] = typeof cell === "number" ? cell : missingOrRefused(cell, sample, row, 0);
  }
  return column;
}

/** Copies the cells of a row into a tile, `step` apart, from this column up to a cell that is no number, and gives that column. */
function copyCells(cells: Cells, column: number, numbers: Float64Array, at: number, step: number): number {
  for (; column < cells.length; column++) {
    const cell = cells[column];
    if (typeof cell !== "number") break;
    numbers[at + column * step] = cell;
  }
  return column;
}

/** Rows become columns a tile at a time, in scratch memory, so that the copying stays in the cache. */
function rowsToSample(rows: readonly Cells[]): Sample {
  const width = rows[0].length;
  const sample = { columns: range(width).map(() => new Float64Array(rows.length)), size: rows.length };
  // A gap after each column of the tile puts them in different cache sets.
  const step = Math.min(rows.length, TILE_ROWS) + 8;
  withScratch((scratch) => {
    const tile = scratch.reserve(width * step);
    const { numbers } = scratch;
    for (let start = 0; start < rows.length; start += TILE_ROWS) {
      const count = Math.min(TILE_ROWS, rows.length - start);
      for (let row = start, at = tile >>> 3; row < start + count; row++, at++) {
        const cells = rows[row];
        if (cells?.length !== width) {
          const message = `${counted(cells?.length ?? 0, "value")}, where the first row has ${width}`;
          throw errorAt(sample, row, undefined, "shape-mismatch", message);
        }
        let column = copyCells(cells, 0, numbers, at, step);
        while (column < width) {
          numbers[at + column * step] = missingOrRefused(cells[column], sample, row, column);
          column = copyCells(cells, column + 1, numbers, at, step);
        }
      }
      for (let column = 0; column < width; column++)
        scratch.unload(tile + 8 * column * step, count, sample.columns[column], start);
    }
  });
  return sample;
}

/** Converts data, once, at the edge. Records are read by the names of `variables`, where those are known. */
export function toSample(data: Data, variables?: readonly Variable[]): Sample {
  if (isRecords(data)) return recordsToSample(data, variables);
  if (isList(data)) {
    if (isList(data[0])) return rowsToSample(data as unknown as readonly Cells[]);
    return { columns: [toColumn(data)], size: data.length };
  }
  const given = data as Columns;
  if (!Array.isArray(given?.columns)) {
    throw new DensitasError("shape-mismatch", "data must be an array of numbers, rows or records, or { columns }");
  }
  const columns = given.columns.map(toColumn);
  const size = columns[0]?.length ?? 0;
  const odd = columns.findIndex((column) => column.length !== size);
  if (odd >= 0) {
    const message = `column ${odd + 1} has ${counted(columns[odd].length, "value")}, where the first has ${size}`;
    throw new DensitasError("shape-mismatch", message);
  }
  return { ...given, columns, size };
}

/** Converts the points at which a model of this many variables is asked for. */
export function toPoints(data: Data, dimension: number, variables?: readonly Variable[]): Sample {
  // A model without names knows no categories, and codes made from these rows would mean nothing to it.
  const sample = toSample(data, variables ?? (isRecords(data) ? numericVariables(data) : undefined));
  if (sample.size === 0) return { columns: range(dimension).map(() => new Float64Array(0)), size: 0 };
  if (sample.columns.length === dimension) return sample;
  const message = `the model takes ${counted(dimension, "value")} in each row, but the data has ${sample.columns.length}`;
  throw new DensitasError("shape-mismatch", message);
}
