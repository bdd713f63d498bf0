import type { PackedTexts } from "@densitas/schemas";
import type { Grid } from "./grid.ts";
import { decode } from "./text/chunks.ts";

/** Packed cells as strings. */
export function textsOf({ bytes, ends }: PackedTexts): string[] {
  return Array.from(ends, (end, row) => decode(bytes.subarray(row === 0 ? 0 : ends[row - 1], end)));
}

/** A column's cells, packed. Where the grid lies over bytes, they are copied without making strings. */
export function packColumn(grid: Grid, column: number): PackedTexts {
  const { size, width, spans } = grid;
  const ends = new Uint32Array(size);
  let at = 0;
  if (!spans) {
    const texts = Array.from(ends, (_, row) => (column < width ? grid.text(row * width + column) : ""));
    const room = new Uint8Array(3 * texts.reduce((length, text) => length + text.length, 0));
    const encoder = new TextEncoder();
    texts.forEach((text, row) => {
      at += encoder.encodeInto(text, room.subarray(at)).written;
      ends[row] = at;
    });
    return { bytes: room.slice(0, at), ends };
  }
  const { bytes: source, starts: from, ends: to } = spans;
  for (let row = 0, cell = column; row < size; row++, cell += width) {
    at += to[cell] - from[cell];
    ends[row] = at;
  }
  const bytes = new Uint8Array(at);
  at = 0;
  for (let cell = column; cell < size * width; cell += width) {
    for (let index = from[cell], end = to[cell]; index < end; index++) bytes[at++] = source[index];
  }
  return { bytes, ends };
}
