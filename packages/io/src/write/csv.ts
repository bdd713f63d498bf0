import type { PackedTexts, ResultBatch, ResultCells } from "@densitas/schemas";
import { copyBytes, viewOf } from "../packed.ts";
import { printable } from "../printable.ts";
import { decode } from "../text/chunks.ts";

/**
 * Text as a CSV cell. What a spreadsheet would run as a formula gets an apostrophe, while signed numbers stay. Control
 * characters are escaped, since a pipe or a file can end on a terminal too.
 */
function textCell(text: string): string {
  const formula = /^\s*[-=+@＝＋－＠]|^\t/.test(text) && !/^[-+](?:[\d.,]+(?:e[-+]?\d+)?%?)?$/i.test(text);
  const safe = (formula ? `'${text}` : text).replace(/[^\P{Cc}\t\n]/gu, printable);
  return /[",;\t\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** Bytes that grow as they are written. */
class Writer {
  bytes = new Uint8Array(1 << 16);
  view = viewOf(this.bytes);
  length = 0;

  reserve(count: number): Uint8Array {
    if (this.length + count > this.bytes.length) {
      const larger = new Uint8Array(2 * (this.length + count));
      larger.set(this.bytes.subarray(0, this.length));
      this.bytes = larger;
      this.view = viewOf(larger);
    }
    return this.bytes;
  }

  text(text: string): void {
    const bytes = this.reserve(3 * text.length);
    let at = this.length;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code > 127) {
        at += new TextEncoder().encodeInto(text.slice(index), bytes.subarray(at)).written;
        break;
      }
      bytes[at++] = code;
    }
    this.length = at;
  }

  copy(source: DataView, start: number, end: number): void {
    this.reserve(end - start);
    this.length = copyBytes(source, start, end, this.view, this.length);
  }
}

/** Whether some bytes are digits and letters, or a negative decimal, which `textCell` would leave as they are. */
function isHarmless(bytes: Uint8Array, start: number, end: number): boolean {
  const negative = start < end && bytes[start] === 45;
  for (let at = negative ? start + 1 : start; at < end; at++) {
    const byte = bytes[at];
    if (byte < 46 || byte === 47 || byte > (negative ? 57 : 122) || (byte > 57 && byte < 65)) return false;
  }
  return true;
}

function packedWriter({ bytes, ends, plain }: PackedTexts, writer: Writer): (row: number) => void {
  const view = viewOf(bytes);
  return (row) => {
    const start = row === 0 ? 0 : ends[row - 1];
    if (plain || isHarmless(bytes, start, ends[row])) writer.copy(view, start, ends[row]);
    else writer.text(textCell(decode(bytes.subarray(start, ends[row]))));
  };
}

/** JSON.stringify spells a whole column of numbers much faster than String spells each. Rows must come in order. */
function numberWriter(values: Float64Array, writer: Writer): (row: number) => void {
  const list: number[] = [];
  for (let row = 0; row < values.length; row++) list.push(values[row]);
  const bytes = new TextEncoder().encode(JSON.stringify(list));
  const view = viewOf(bytes);
  let start = 1;
  return (row) => {
    let end = start;
    while (end < bytes.length - 1 && bytes[end] !== 44) end++;
    const value = values[row];
    if (Number.isFinite(value)) writer.copy(view, start, end);
    else if (!Number.isNaN(value)) writer.text(value > 0 ? "Inf" : "-Inf");
    start = end + 1;
  };
}

function cellWriter(cells: ResultCells, writer: Writer): (row: number) => void {
  if ("ends" in cells) return packedWriter(cells, writer);
  if (cells instanceof Float64Array) return numberWriter(cells, writer);
  const known = new Map<string | boolean | null, string>();
  return (row) => {
    const cell = cells[row];
    if (!known.has(cell)) known.set(cell, textCell(String(cell ?? "")));
    writer.text(known.get(cell) ?? "");
  };
}

let shared: Writer | undefined;

/** Rows of results as CSV in UTF-8. Numbers read back to the same double. */
export function csvBytes(batch: ResultBatch, { header }: { header: boolean }): Uint8Array {
  shared ??= new Writer();
  const writer = shared;
  writer.length = 0;
  const columns = batch.fields.flatMap((field) => field.columns);
  if (header) writer.text(`${columns.map((column) => textCell(column.name)).join(",")}\n`);
  const writers = columns.map(({ cells }) => cellWriter(cells, writer));
  for (let row = 0; row < batch.size; row++) {
    const start = writer.length;
    for (let column = 0; column < writers.length; column++) {
      writers[column](row);
      // A lone empty cell would be an empty line, which readers pass over.
      if (writers.length === 1 && writer.length === start) writer.text('""');
      writer.reserve(1)[writer.length++] = column + 1 < writers.length ? 44 : 10;
    }
  }
  return writer.bytes.slice(0, writer.length);
}

/** Rows of results as CSV. Numbers read back to the same double. */
export function csvText(batch: ResultBatch, options: { header: boolean }): string {
  return decode(csvBytes(batch, options));
}
