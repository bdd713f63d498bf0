import type { Note, ReadOptions } from "@densitas/schemas";
import { decode } from "../bytes.ts";
import { kindOf } from "../cells/words.ts";
import { FileFault } from "../fault.ts";
import { gridOf, type Row } from "../grid.ts";
import { findLayout, isBlank, type Layout } from "../layout.ts";
import { limits } from "../limits.ts";
import { laidOutReader, type Part, type Reader } from "../reader.ts";
import { startOf, type Text } from "../text/chunks.ts";
import { cut, rowTooLong } from "../text/cut.ts";
import { splitRows } from "../text/rows.ts";
import { findSeparator, givenSeparator } from "../text/separator.ts";

/** Whole lines from the top of the file: enough of them to show its layout, however wide or empty they are. */
async function headOf(text: Text, skip: number): Promise<{ head: string; whole: boolean }> {
  for (let size = 16_384; ; size *= 4) {
    const { bytes, whole } = await startOf(text, size);
    const head = decode(bytes.subarray(0, size));
    if (head.includes("\u0000")) {
      const problem =
        "this is not a table as text. If it is UTF-16 without a byte-order mark, pass --encoding utf-16le.";
      throw new FileFault("unknown-format", text.file, problem, { option: "encoding" });
    }
    if (whole && bytes.length <= size) return { head, whole };
    if (size >= limits.rowBytes && !/[\r\n]/.test(head.slice(size / 16))) throw rowTooLong(text.file);
    const lines = head.split(/[\r\n]/).filter((line) => /^(?!#).*[^\s,;|"]/.test(line.slice(0, 500))).length;
    if (lines > skip + (size > 1e6 ? 5 : 50) || size >= limits.rowBytes) {
      const end = Math.max(head.lastIndexOf("\n"), head.lastIndexOf("\r")) + 1;
      return { head: head.slice(0, end || 100), whole: false };
    }
  }
}

/** Numbers on a single line are a list, unless an option says that they are a row. */
function listOnOneLine(head: string, options: ReadOptions): Row[] | undefined {
  const line = head.trim();
  if (options.header !== undefined || options.separator !== undefined || /[\r\n]/.test(line)) return undefined;
  const cells = line.split(/\s*;\s*|,?\s+/.test(line) ? /\s*;\s*|,?\s+/ : ",");
  if (cells.length < 3 || cells.some((cell) => kindOf(cell) === "word")) return undefined;
  return cells.map((cell) => ({ line: 1, cells: [cell] }));
}

/** R writes no name above its row names, so that the header is one cell short. */
function withRowNames(layout: Layout, rows: readonly Row[], separator: string): Layout {
  const data = rows.filter((row) => row.line >= layout.dataLine && !isBlank(row));
  const longer = data.length > 1 && data.every((row) => row.cells.length === layout.width + 1);
  if (!layout.header || !longer || data.every((row) => row.cells.at(-1) === "")) return layout;
  const numbered = data.every((row, index) => row.cells[0] === String(index + 1));
  const named = separator !== "," && data.every((row) => kindOf(String(row.cells[0])) === "word");
  const distinct = new Set(data.map((row) => row.cells[0])).size === data.length;
  return numbered || (named && distinct)
    ? { ...layout, header: ["", ...layout.header], width: layout.width + 1 }
    : layout;
}

/** Reads CSV and its kin: cells between commas, semicolons, tabs, bars or spaces. */
export async function readDelimited(text: Text, options: ReadOptions): Promise<Reader> {
  const { file } = text;
  const { head, whole } = await headOf(text, options.skip ?? 0);
  const list = whole ? listOnOneLine(head, options) : undefined;
  if (list) {
    async function* parts(): AsyncGenerator<Part> {
      yield { grid: gridOf(list ?? [], 1), share: 1 };
    }
    return { header: undefined, notes: text.notes, parts };
  }
  const separator =
    options.separator === undefined ? findSeparator(file, head, options) : givenSeparator(file, options.separator);
  const from = Math.max(options.skip ?? 0, /^"?sep=/.test(head) ? 1 : 0) + 1;
  const { rows, badQuote } = splitRows(head, separator, 1, from);
  // A quote gone wrong swallows the rows after it, so only those before it show the layout.
  const sound = rows.filter((_, index) => !badQuote || (rows[index + 1]?.line ?? Infinity) <= badQuote.line);
  const found = sound.some((row) => !isBlank(row)) || !badQuote ? findLayout(file, sound, options) : undefined;
  const layout = found
    ? withRowNames(found.layout, sound, separator)
    : { file, header: undefined, width: 1, dataLine: from };
  const mark = options.decimal ?? (separator !== "," && /\d,\d/.test(head) && !/\d\.\d\d?\b/.test(head) ? "," : ".");
  async function* parts(layout: Layout): AsyncGenerator<Part> {
    const spare: ArrayBufferLike[] = [];
    const release = (buffer: ArrayBufferLike): void => void spare.push(buffer);
    for await (const { bytes, share, last, skipped } of cut(text, separator, layout.dataLine - 1, spare)) {
      yield { piece: { bytes, layout: { ...layout, dataLine: skipped + 1 }, separator, mark, last }, share, release };
    }
  }
  const notes = (): Note[] => [...text.notes(), ...(found?.notes ?? [])];
  return laidOutReader(layout, { continental: separator === ";", notes }, parts);
}
