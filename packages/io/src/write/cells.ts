import type { PackedTexts, ResultBatch, ResultCells } from "@densitas/schemas";
import { packTexts, textsOf } from "../packed.ts";
import { printable } from "../printable.ts";
import { numerals } from "./numerals.ts";

type Label = string | boolean | null;

/**
 * Text as a CSV cell. What a spreadsheet would run as a formula gets an apostrophe, while signed numbers stay. Control
 * characters are escaped, since a pipe or a file can end on a terminal too.
 */
export function textCell(text: string): string {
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

/** Where each label stands among the distinct ones, which are added to `known`. */
function codesOf(labels: readonly Label[], known: Map<Label, number>): Uint32Array {
  const codes = new Uint32Array(labels.length);
  for (let row = 0; row < labels.length; row++) {
    const code = known.get(labels[row]) ?? known.size;
    if (code === known.size) known.set(labels[row], code);
    codes[row] = code;
  }
  return codes;
}

function gather(places: Uint32Array, codes: Uint32Array): Uint32Array {
  const gathered = new Uint32Array(codes.length);
  for (let row = 0; row < codes.length; row++) gathered[row] = places[codes[row]];
  return gathered;
}

/** Labels as CSV cells. Each distinct one is spelled once. */
function labelCells(labels: readonly Label[]): PackedTexts {
  const known = new Map<Label, number>();
  const codes = codesOf(labels, known);
  const { bytes, starts, ends } = packTexts([...known.keys()].map((label) => textCell(String(label ?? ""))));
  return { bytes, starts: gather(starts, codes), ends: gather(ends, codes), plain: true };
}

/** A batch with its labels spelled for CSV already, since arrays of strings are slow to send to another thread. */
export function withSpelledLabels({ size, fields }: ResultBatch): ResultBatch {
  const columns = fields
    .flatMap((field) => field.columns)
    .map(({ name, cells }) => ({ name, cells: Array.isArray(cells) ? labelCells(cells) : cells }));
  return { size, fields: [{ columns }] };
}

/** A column as it stands in CSV. */
export function spelled(cells: ResultCells): PackedTexts {
  if (cells instanceof Float64Array) return numerals(cells);
  if (!("ends" in cells)) return labelCells(cells);
  return cells.plain || allHarmless(cells) ? cells : labelCells(textsOf(cells));
}
