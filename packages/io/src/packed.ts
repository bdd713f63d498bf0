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
  let plain = grid.assumed?.mark === ".";
  for (let row = 0, cell = column; row < size; row++, cell += width) {
    at += to[cell] - from[cell];
    ends[row] = at;
    if (Number.isNaN(grid.values[cell]) && to[cell] > from[cell]) plain = false;
  }
  const bytes = new Uint8Array(at);
  const [sourceView, view] = [viewOf(source), viewOf(bytes)];
  at = 0;
  for (let cell = column; cell < size * width; cell += width)
    at = copyBytes(sourceView, from[cell], to[cell], view, at);
  return { bytes, ends, plain };
}

/** A view for `copyBytes`. */
export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Copies a few bytes, four at a time, which is faster than making a subarray for `set`. Gives the end of the copy. */
export function copyBytes(source: DataView, start: number, end: number, target: DataView, at: number): number {
  const length = end - start;
  if (length < 4) for (let done = 0; done < length; done++) target.setUint8(at + done, source.getUint8(start + done));
  else {
    for (let done = 0; done < length - 4; done += 4)
      target.setInt32(at + done, source.getInt32(start + done, true), true);
    target.setInt32(at + length - 4, source.getInt32(end - 4, true), true);
  }
  return at + length;
}
