import { rowsWhere, type Sample, selectRows } from "./sample.ts";

function rowHashes({ columns, size }: Sample): Int32Array {
  const hashes = new Int32Array(size);
  const cell = new Float64Array(1);
  const halves = new Int32Array(cell.buffer);
  for (const column of columns) {
    for (let row = 0; row < size; row++) {
      // Zeros of either sign, and missing cells of any bits, must hash alike.
      cell[0] = column[row] || 0;
      let hash = Math.imul(hashes[row] ^ halves[0], 0x9e3779b1);
      hash = Math.imul(hash ^ (hash >>> 15) ^ halves[1], 0x85ebca6b);
      hashes[row] = hash ^ (hash >>> 16);
    }
  }
  return hashes;
}

/** Keeps the first of equal rows, with the weight of them all; the sample itself where none are equal. */
export function mergeEqualRows(sample: Sample): Sample {
  const { columns, weights, size } = sample;
  const hashes = rowHashes(sample);
  // An open hash table, at most two thirds full, of 1 + the index of each first row.
  const slots = new Int32Array(2 ** (32 - Math.clz32(1.5 * size)));
  const mask = slots.length - 1;
  const alike = (a: number, b: number): boolean =>
    hashes[a] === hashes[b] && columns.every((cells) => cells[a] === cells[b] || Object.is(cells[a], cells[b]));
  let totals: Float64Array | undefined;
  for (let row = 0; row < size; row++) {
    let slot = hashes[row] & mask;
    while (slots[slot] > 0 && !alike(slots[slot] - 1, row)) slot = (slot + 1) & mask;
    if (slots[slot] === 0) slots[slot] = row + 1;
    else {
      totals ??= weights?.slice() ?? new Float64Array(size).fill(1);
      totals[slots[slot] - 1] += totals[row];
      totals[row] = 0;
    }
  }
  const merged = totals;
  return merged
    ? selectRows(
        { ...sample, weights: merged },
        rowsWhere(size, (row) => merged[row] > 0),
      )
    : sample;
}
