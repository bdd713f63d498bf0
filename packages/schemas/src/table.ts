import * as z from "zod/mini";
import type { Note } from "./note.ts";

const columnTypeSchema = z.enum(["number", "category", "text", "date", "empty"]);
/** What a column holds. `text` is free text or identifiers; `category` has values that repeat. */
export type ColumnType = z.infer<typeof columnTypeSchema>;

/** How to read a file, where looking at it does not settle that. */
export const readOptionsSchema = z.object({
  encoding: z.optional(z.string()),
  sheet: z.optional(z.string()),
  separator: z.optional(z.string()),
  decimal: z.optional(z.enum([".", ","])),
  header: z.optional(z.boolean()),
  /** Lines to pass over before the header. */
  skip: z.optional(z.int().check(z.nonnegative())),
  /** Further spellings of a missing value. */
  missing: z.optional(z.array(z.string())),
  /** Columns whose type the user sets. */
  types: z.optional(z.array(z.object({ column: z.string(), type: columnTypeSchema }))),
});
/** How to read a file, where looking at it does not settle that. */
export type ReadOptions = z.infer<typeof readOptionsSchema> & {
  /** Takes a header without rows as a table, instead of refusing it. */
  readonly allowEmpty?: boolean;
};

/** A column as the reader understood it. */
export interface TableColumn {
  /** Trimmed, and unique in its table. */
  readonly name: string;
  readonly type: ColumnType;
}

/** Category labels as typed, trimmed. A code indexes this batch's `categories`; NaN is a missing cell. */
export interface CodedCells {
  readonly codes: Float64Array;
  readonly categories: readonly string[];
}

/** Text cells within UTF-8 bytes, which several columns may share. Cell i runs from `starts[i]` up to `ends[i]`. */
export interface PackedTexts {
  readonly bytes: Uint8Array;
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
  /** Whether every cell is known to need no escaping in CSV, as numbers with a decimal point do not. */
  readonly plain?: boolean;
}

/** Which columns to read, by index, and as what. One column may be asked for in several ways. */
export interface BatchRequest {
  readonly numbers?: readonly number[];
  readonly categories?: readonly number[];
  readonly texts?: readonly number[];
}

/** Consecutive rows of a table, in the order of the request. */
export interface Batch {
  readonly size: number;
  /** The line of the file on which each row starts, from 1. */
  readonly lines: Uint32Array;
  /** Finite numbers, or NaN for a missing cell. */
  readonly numbers: readonly Float64Array[];
  readonly categories: readonly CodedCells[];
  /** Cells as typed, to be shown again as `ResultCells`. To look at them, read them as categories. */
  readonly texts: readonly PackedTexts[];
}

/** A table of any length, which can be read any number of times in bounded memory. */
export interface Table {
  /** The file's name, for messages. */
  readonly name: string;
  /** How many rows it has. */
  readonly size: number;
  readonly columns: readonly TableColumn[];
  /** What the reader assumed or passed over; complete after one full read. */
  notes(): Note[];
  /** The index of the column so named, whatever its case. Throws a fault that lists the choices. */
  find(name: string): number;
  /** The rows, in batches whose boundaries depend on the file alone. */
  read(request: BatchRequest): AsyncIterable<Batch>;
}

/** One column of results. `null` and NaN are empty cells. */
export type ResultCells = Float64Array | readonly (string | null)[] | readonly boolean[] | PackedTexts;

/** Results for consecutive rows, under one key of the JSON document. */
export interface ResultField {
  /** Absent for what only CSV shows, such as the input's own columns. */
  readonly key?: string;
  /** In JSON, each row is an array of these columns' cells; otherwise it is the cell of the one column. */
  readonly nested?: boolean;
  readonly columns: readonly { readonly name: string; readonly cells: ResultCells }[];
}

/** Row-by-row results of `predict`, `score` and `sample`. Every batch of a job has the same fields. */
export interface ResultBatch {
  readonly size: number;
  readonly fields: readonly ResultField[];
}
