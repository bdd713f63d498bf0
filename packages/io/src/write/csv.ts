import type { PackedTexts, ResultBatch } from "@densitas/schemas";
import { decode } from "../bytes.ts";
import { packTexts, textsOf } from "../packed.ts";
import { spelled, textCell } from "./cells.ts";
import { joinLines } from "./lines.ts";

/** A lone empty cell would be an empty line, which readers pass over. */
function withQuotedEmpties(cells: PackedTexts): PackedTexts {
  const anyEmpty = cells.starts.some((start, row) => start === cells.ends[row]);
  return anyEmpty ? packTexts(textsOf(cells).map((text) => text || '""')) : cells;
}

/** Rows of results as CSV in UTF-8. Numbers read back to the same double. */
export function csvBytes({ size, fields }: ResultBatch, { header }: { header: boolean }): Uint8Array {
  const columns = fields.flatMap((field) => field.columns);
  const names = header ? `${columns.map(({ name }) => textCell(name)).join(",")}\n` : "";
  const cells = columns.map((column) => spelled(column.cells));
  return joinLines(new TextEncoder().encode(names), cells.length === 1 ? cells.map(withQuotedEmpties) : cells, size);
}

/** Rows of results as CSV. Numbers read back to the same double. */
export function csvText(batch: ResultBatch, options: { header: boolean }): string {
  return decode(csvBytes(batch, options));
}
