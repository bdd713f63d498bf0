import type { ResultBatch, ResultField, Task } from "@densitas/schemas";
import { textsOf } from "../packed.ts";
import { printable } from "../printable.ts";
import { csvBytes } from "./csv.ts";

/** A field's rows as the inside of a JSON array. Numbers that are not finite become null. */
function jsonBytes({ nested, columns }: ResultField, size: number): Uint8Array {
  const lists = columns.map(({ cells }) => ("ends" in cells ? textsOf(cells) : cells));
  const rows = Array.from({ length: size }, (_, row) => (nested ? lists.map((cells) => cells[row]) : lists[0][row]));
  return new TextEncoder().encode(printable(JSON.stringify(rows).slice(1, -1)));
}

/** Formats a batch of results as CSV. */
export const csvTask: Task<{ batch: ResultBatch; header: boolean }, Uint8Array> = {
  name: "io.csv",
  run: ({ batch, header }) => csvBytes(batch, { header }),
};

/** Formats each field of a batch of results as the inside of a JSON array. */
export const jsonTask: Task<ResultBatch, Uint8Array[]> = {
  name: "io.json",
  run: ({ fields, size }) => fields.map((field) => jsonBytes(field, size)),
};
