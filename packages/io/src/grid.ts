import type { DecimalMark } from "./cells/number.ts";

/** A cell as a format gives it: trimmed text, or a number where the format has numbers of its own. */
export type Cell = string | number;

/** One row of a file, and the line on which it starts. */
export interface Row {
  readonly line: number;
  readonly cells: readonly Cell[];
}

/** A line that was not data. */
export interface PassedLine {
  readonly reason: "empty" | "comment" | "header" | "footer" | "total";
  readonly line: number;
}

/** Consecutive rows of data, whatever the format. Cell (row, column) is at `row * width + column`. */
export interface Grid {
  readonly size: number;
  readonly width: number;
  readonly lines: Uint32Array;
  /** How many lines of text these rows took; 0 where `lines` already count from the top of the file. */
  readonly lineCount: number;
  readonly passed: readonly PassedLine[];
  /** The cells that are known to be numbers. At NaN, `text` has to be looked at. */
  readonly values: Float64Array;
  /** Present if `values` were read from text, with this mark. By column, how many prove it and how many leave doubt. */
  readonly assumed?: { readonly mark: DecimalMark; readonly sure: Int32Array; readonly doubtful: Int32Array };
  /** Present if the cells lie in UTF-8 bytes: where each starts and ends. */
  readonly spans?: { readonly bytes: Uint8Array; readonly starts: Int32Array; readonly ends: Int32Array };
  text(cell: number): string;
}

/** A grid of rows. Cells beyond a row's end are empty. */
export function gridOf(rows: readonly Row[], width: number, passed: readonly PassedLine[] = [], lineCount = 0): Grid {
  const values = new Float64Array(rows.length * width).fill(Number.NaN);
  rows.forEach(({ cells }, row) => {
    for (let column = 0; column < Math.min(width, cells.length); column++) {
      const cell = cells[column];
      if (typeof cell === "number" && Number.isFinite(cell)) values[row * width + column] = cell;
    }
  });
  const lines = Uint32Array.from(rows, (row) => row.line);
  const text = (cell: number): string => String(rows[Math.floor(cell / width)].cells[cell % width] ?? "");
  return { size: rows.length, width, lines, lineCount, passed, values, text };
}

/** A value from JSON, a workbook or Parquet as a cell. */
export function cellOf(value: unknown): Cell {
  if (typeof value === "number") return value;
  if (typeof value === "string") return value.trim();
  if (value === null || value === undefined) return "";
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? "";
  if (typeof value !== "object") return String(value);
  return JSON.stringify(value, (_, inner) => (typeof inner === "bigint" ? String(inner) : inner));
}
