import { decode } from "../bytes.ts";

const slots = 1024;

/** The text of each cell that lies in some bytes. Labels repeat, so a small table of recent cells saves making strings. */
export function cellTexts(bytes: Uint8Array, starts: Int32Array, ends: Int32Array): (cell: number) => string {
  const recentCells = new Int32Array(slots).fill(-1);
  const recentTexts = new Array<string>(slots).fill("");
  let misses = 0;
  let whole: string | undefined;
  return (cell) => {
    const start = starts[cell];
    const length = ends[cell] - start;
    let hash = length;
    for (let at = 0; at < length; at++) hash = (Math.imul(hash, 31) + bytes[start + at]) | 0;
    const slot = hash & (slots - 1);
    const recent = recentCells[slot];
    if (recent >= 0 && ends[recent] - starts[recent] === length) {
      const other = starts[recent];
      let at = 0;
      while (at < length && bytes[start + at] === bytes[other + at]) at++;
      if (at === length) return recentTexts[slot];
    }
    // Among many different cells, slices of one string are cheaper. Their places agree if the text is ASCII.
    if (++misses === slots) whole = decode(bytes);
    const text =
      whole?.length === bytes.length
        ? whole.slice(start, start + length)
        : decode(bytes.subarray(start, start + length));
    recentCells[slot] = cell;
    recentTexts[slot] = text.trim();
    return recentTexts[slot];
  };
}
