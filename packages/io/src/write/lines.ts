import type { PackedTexts } from "@densitas/schemas";
import { viewOf } from "../bytes.ts";

const [comma, lineFeed] = [44, 10];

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

/** The bytes of `head`, and then a line for each row, with commas between its cells. */
export function joinLines(head: Uint8Array, columns: readonly PackedTexts[], size: number): Uint8Array {
  const runs = merged(columns);
  const places = new Uint32Array(size);
  for (const run of runs) addLengths(run, places);
  const bytes = new Uint8Array(layOut(places, head.length));
  bytes.set(head);
  for (const [index, run] of runs.entries()) copyColumn(run, index + 1 < runs.length ? comma : lineFeed, bytes, places);
  return bytes;
}
