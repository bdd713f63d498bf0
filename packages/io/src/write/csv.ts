import type { PackedTexts, ResultBatch, ResultCells } from "@densitas/schemas";
import { packTexts, textsOf, viewOf } from "../packed.ts";
import { printable } from "../printable.ts";
import { decode } from "../text/chunks.ts";
import { numerals } from "./numerals.ts";

const [comma, lineFeed] = [44, 10];

/**
 * Text as a CSV cell. What a spreadsheet would run as a formula gets an apostrophe, while signed numbers stay. Control
 * characters are escaped, since a pipe or a file can end on a terminal too.
 */
function textCell(text: string): string {
  const formula = /^\s*[-=+@＝＋－＠]|^\t/.test(text) && !/^[-+](?:[\d.,]+(?:e[-+]?\d+)?%?)?$/i.test(text);
  const safe = (formula ? `'${text}` : text).replace(/[^\P{Cc}\t\n]/gu, printable);
  return /[",;\t\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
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

function allHarmless({ bytes, starts, ends }: PackedTexts): boolean {
  for (let row = 0; row < starts.length; row++) if (!isHarmless(bytes, starts[row], ends[row])) return false;
  return true;
}

/** Labels as CSV cells. Each distinct one is spelled once. */
function labelCells(labels: readonly (string | boolean | null)[]): PackedTexts {
  const { codes, distinct } = codesOf(labels);
  const { bytes, starts, ends } = packTexts(distinct.map((label) => textCell(String(label ?? ""))));
  return { bytes, starts: gather(starts, codes), ends: gather(ends, codes), plain: true };
}

function codesOf<Label>(labels: readonly Label[]): { codes: Uint32Array; distinct: Label[] } {
  const known = new Map<Label, number>();
  const coded = { codes: new Uint32Array(labels.length), distinct: [] as Label[] };
  for (let row = 0; row < labels.length; row++) {
    let code = known.get(labels[row]);
    if (code === undefined) {
      code = coded.distinct.push(labels[row]) - 1;
      known.set(labels[row], code);
    }
    coded.codes[row] = code;
  }
  return coded;
}

function gather(places: Uint32Array, codes: Uint32Array): Uint32Array {
  const gathered = new Uint32Array(codes.length);
  for (let row = 0; row < codes.length; row++) gathered[row] = places[codes[row]];
  return gathered;
}

/** A batch with its labels spelled for CSV already, since arrays of strings are slow to send to another thread. */
export function withSpelledLabels({ size, fields }: ResultBatch): ResultBatch {
  const columns = fields
    .flatMap((field) => field.columns)
    .map(({ name, cells }) => ({ name, cells: Array.isArray(cells) ? labelCells(cells) : cells }));
  return { size, fields: [{ columns }] };
}

/** A column as it stands in CSV. */
function spelled(cells: ResultCells): PackedTexts {
  if (cells instanceof Float64Array) return numerals(cells);
  if (!("ends" in cells)) return labelCells(cells);
  return cells.plain || allHarmless(cells) ? cells : labelCells(textsOf(cells));
}

/** Whether two columns were neighbours in an input whose separator is a comma, with nothing else between them. */
function adjoin(left: PackedTexts, right: PackedTexts): boolean {
  return left.bytes === right.bytes && left.bytes[left.ends[0]] === comma && oneApart(left.ends, right.starts);
}

function oneApart(ends: Uint32Array, starts: Uint32Array): boolean {
  for (let row = 0; row < ends.length; row++) if (starts[row] !== ends[row] + 1) return false;
  return true;
}

/** Columns that adjoin become one, which is copied at once. */
function merged(columns: readonly PackedTexts[]): PackedTexts[] {
  const runs: PackedTexts[] = [];
  for (const column of columns) {
    const last = runs.at(-1);
    if (last && adjoin(last, column)) runs[runs.length - 1] = { ...last, ends: column.ends };
    else runs.push(column);
  }
  return runs;
}

/** Adds each cell's length, with one for the character after it, to the length of its row. */
function addLengths({ starts, ends }: PackedTexts, lengths: Uint32Array): void {
  for (let row = 0; row < lengths.length; row++) lengths[row] += ends[row] - starts[row] + 1;
}

/** Turns lengths into the places where each starts, and gives the end of the last. */
function layOut(lengths: Uint32Array, start: number): number {
  let at = start;
  for (let row = 0; row < lengths.length; row++) {
    const length = lengths[row];
    lengths[row] = at;
    at += length;
  }
  return at;
}

/** Copies each cell and the character `after` it to its row's place, and moves that place on. */
function copyColumn(
  { bytes, starts, ends }: PackedTexts,
  after: number,
  target: Uint8Array,
  places: Uint32Array,
): void {
  const [from, to] = [viewOf(bytes), viewOf(target)];
  for (let row = 0; row < places.length; row++) {
    const start = starts[row] | 0;
    const length = (ends[row] - start) | 0;
    const at = places[row] | 0;
    // A subarray for `set` costs as much as copying dozens of bytes, four at a time.
    if (length > 64) target.set(bytes.subarray(start, start + length), at);
    else if (length >= 4) {
      for (let done = 0; done < length - 4; done += 4) to.setInt32(at + done, from.getInt32(start + done, true), true);
      to.setInt32(at + length - 4, from.getInt32(start + length - 4, true), true);
    } else for (let done = 0; done < length; done++) target[at + done] = bytes[start + done];
    target[at + length] = after;
    places[row] = at + length + 1;
  }
}

/** Rows of results as CSV in UTF-8. Numbers read back to the same double. */
export function csvBytes({ size, fields }: ResultBatch, { header }: { header: boolean }): Uint8Array {
  const columns = fields.flatMap((field) => field.columns);
  const names = new TextEncoder().encode(header ? `${columns.map(({ name }) => textCell(name)).join(",")}\n` : "");
  let runs = merged(columns.map(({ cells }) => spelled(cells)));
  // A lone empty cell would be an empty line, which readers pass over.
  if (columns.length === 1 && runs[0].starts.some((start, row) => start === runs[0].ends[row])) {
    runs = [packTexts(textsOf(runs[0]).map((text) => text || '""'))];
  }
  const places = new Uint32Array(size);
  for (const run of runs) addLengths(run, places);
  const bytes = new Uint8Array(layOut(places, names.length));
  bytes.set(names);
  for (const [index, run] of runs.entries()) copyColumn(run, index + 1 < runs.length ? comma : lineFeed, bytes, places);
  return bytes;
}

/** Rows of results as CSV. Numbers read back to the same double. */
export function csvText(batch: ResultBatch, options: { header: boolean }): string {
  return decode(csvBytes(batch, options));
}
