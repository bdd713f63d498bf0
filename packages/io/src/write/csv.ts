import type { PackedTexts, ResultBatch, ResultCells } from "@densitas/schemas";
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
  length = 0;

  reserve(count: number): Uint8Array {
    if (this.length + count > this.bytes.length) {
      const larger = new Uint8Array(2 * (this.length + count));
      larger.set(this.bytes.subarray(0, this.length));
      this.bytes = larger;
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

  /** Copies a cell that `textCell` would leave as it is: digits and letters, or a negative number. */
  packed({ bytes: source, ends }: PackedTexts, row: number): void {
    const [start, end] = [row === 0 ? 0 : ends[row - 1], ends[row]];
    const bytes = this.reserve(end - start);
    const first = source[start];
    const highest = first === 45 ? 57 : 122;
    let at = this.length;
    let index = start;
    if (first === 45 && start < end) bytes[at++] = source[index++];
    for (; index < end; index++) {
      const byte = source[index];
      if (byte < 46 || byte === 47 || byte > highest || (byte > 57 && byte < 65)) break;
      bytes[at++] = byte;
    }
    if (index === end) this.length = at;
    else this.text(textCell(decode(source.subarray(start, end))));
  }
}

function cellWriter(cells: ResultCells, writer: Writer): (row: number) => void {
  if ("ends" in cells) return (row) => writer.packed(cells, row);
  if (cells instanceof Float64Array) {
    return (row) => {
      const value = cells[row];
      if (Number.isFinite(value)) writer.text(String(value));
      else if (!Number.isNaN(value)) writer.text(value > 0 ? "Inf" : "-Inf");
    };
  }
  const known = new Map<string | boolean | null, string>();
  return (row) => {
    const cell = cells[row];
    const text = known.get(cell) ?? textCell(String(cell ?? ""));
    known.set(cell, text);
    writer.text(text);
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
