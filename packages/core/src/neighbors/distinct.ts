import type { Sample } from "../data/sample.ts";
import { gather } from "../numeric/arrays.ts";

/** A hash of the bits of each row. */
function rowHashes({ columns, size }: Sample): Int32Array {
  const hashes = new Int32Array(size);
  for (const column of columns) {
    const halves = new Int32Array(column.buffer, column.byteOffset, 2 * size);
    for (let row = 0; row < size; row++) {
      const hash = Math.imul(Math.imul(hashes[row] ^ halves[2 * row], 0x85ebca6b) ^ halves[2 * row + 1], 0x9e3779b1);
      hashes[row] = hash ^ (hash >>> 15);
    }
  }
  return hashes;
}

/** A copy in which equal rows are joined into one of their total weight, so that a search meets each tie once. */
export function distinctRows(sample: Sample): Sample {
  const { columns, weights, size } = sample;
  const hashes = rowHashes(sample);
  // An open hash table, at most half full, of 1 + the number of a distinct row.
  const slots = new Int32Array(2 ** (33 - Math.clz32(size)));
  const firsts = new Uint32Array(size);
  // Without weights, this holds the repeats alone, so that its memory is not touched where there are none.
  const totals = new Float64Array(size);
  const same = (a: number, b: number): boolean => columns.every((column) => Object.is(column[a], column[b]));
  const mask = slots.length - 1;
  let count = 0;
  for (let row = 0; row < size; row++) {
    let slot = Math.imul(hashes[row], 0x85ebca6b) >>> Math.clz32(mask);
    for (; slots[slot] > 0; slot = (slot + 1) & mask) {
      const other = firsts[slots[slot] - 1];
      if (hashes[other] === hashes[row] && same(other, row)) break;
    }
    const repeat = slots[slot] > 0;
    if (!repeat) {
      firsts[count++] = row;
      slots[slot] = count;
    }
    if (weights || repeat) totals[slots[slot] - 1] += weights ? weights[row] : 1;
  }
  return {
    columns: columns.map((column) => (count === size ? column.slice() : gather(column, firsts.subarray(0, count)))),
    size: count,
    weights:
      weights || count < size ? totals.subarray(0, count).map((total) => (weights ? total : total + 1)) : undefined,
  };
}
