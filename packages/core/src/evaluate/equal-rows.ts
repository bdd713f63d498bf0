import { rowsWhere, type Sample, selectRows } from "../data/sample.ts";

/** Rows that all have a weight. */
export type WeightedRows = Sample & { readonly weights: Float64Array };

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

/** Keeps the first of equal rows, with the weight of them all. */
export function mergeEqualRows(sample: Sample): WeightedRows {
  const { columns, size } = sample;
  const hashes = rowHashes(sample);
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * size + 1))).fill(-1);
  const mask = slots.length - 1;
  const alike = (a: number, b: number): boolean =>
    hashes[a] === hashes[b] && columns.every((cells) => cells[a] === cells[b] || Object.is(cells[a], cells[b]));
  const totals = new Float64Array(size);
  for (let row = 0; row < size; row++) {
    let slot = hashes[row] & mask;
    while (slots[slot] >= 0 && !alike(slots[slot], row)) slot = (slot + 1) & mask;
    if (slots[slot] < 0) slots[slot] = row;
    totals[slots[slot]] += sample.weights ? sample.weights[row] : 1;
  }
  const rows = rowsWhere(size, (row) => totals[row] > 0);
  const merged = { ...sample, weights: totals };
  return rows.length === size ? merged : (selectRows(merged, rows) as WeightedRows);
}
