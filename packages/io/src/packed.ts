import type { PackedTexts } from "@densitas/schemas";
import { decode } from "./bytes.ts";
import type { Grid } from "./grid.ts";

/** Packed cells as strings. */
export function textsOf({ bytes, starts, ends }: PackedTexts): string[] {
  return Array.from(starts, (start, row) => decode(bytes.subarray(start, ends[row])));
}

/** Strings as packed cells. */
export function packTexts(texts: readonly string[]): PackedTexts {
  const room = new Uint8Array(3 * texts.reduce((length, text) => length + text.length, 0));
  const [starts, ends] = [new Uint32Array(texts.length), new Uint32Array(texts.length)];
  const encoder = new TextEncoder();
  let at = 0;
  texts.forEach((text, row) => {
    starts[row] = at;
    at += encoder.encodeInto(text, room.subarray(at)).written;
    ends[row] = at;
  });
  return { bytes: room.slice(0, at), starts, ends, plain: false };
}

/** The places of one column's cells, out of those of a whole grid. */
function placesOf(all: Int32Array, column: number, width: number, size: number): Uint32Array {
  const places = new Uint32Array(size);
  for (let row = 0; row < size; row++) places[row] = all[row * width + column];
  return places;
}

function onlyNumbers(
  values: Float64Array,
  column: number,
  width: number,
  starts: Uint32Array,
  ends: Uint32Array,
): boolean {
  for (let row = 0; row < starts.length; row++) {
    if (Number.isNaN(values[row * width + column]) && ends[row] > starts[row]) return false;
  }
  return true;
}

/** The cells of some columns, packed. Where the grid lies over bytes, the columns share one copy of them. */
export function packColumns(grid: Grid, columns: readonly number[]): PackedTexts[] {
  const { size, width, spans, values, assumed } = grid;
  if (!spans || columns.length === 0) {
    return columns.map((column) =>
      packTexts(Array.from({ length: size }, (_, row) => (column < width ? grid.text(row * width + column) : ""))),
    );
  }
  const bytes = spans.bytes.slice();
  return columns.map((column) => {
    const [starts, ends] = [spans.starts, spans.ends].map((all) => placesOf(all, column, width, size));
    return { bytes, starts, ends, plain: assumed?.mark === "." && onlyNumbers(values, column, width, starts, ends) };
  });
}
