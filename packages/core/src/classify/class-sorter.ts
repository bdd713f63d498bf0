import { sum } from "../numeric/arrays.ts";
import { type Scratch, withScratch } from "../vector/scratch.ts";
import type { CodedLabels } from "./labels.ts";

/** Puts the rows of a sample in the order of their classes, a chunk at a time. */
export interface ClassSorter {
  /** Starts on the chunk from this row, and gives the place in its order where each class ends. */
  sort(start: number): number[];
  /** The rows of the chunk, class after class. */
  rows(): Uint32Array;
  /** Writes a column's cells of the chunk in that order. There must be room for 3 more. */
  reorder(column: Float64Array, output: number): void;
}

/** A sorter of chunks of this many rows. */
export function classSorter(scratch: Scratch, { codes, classes }: CodedLabels, chunk: number): ClassSorter {
  const { length } = classes;
  const [order, cells, counters] = [chunk / 2 + 2, chunk + 8, 2 * length + 2].map((room) => scratch.reserve(room));
  let [first, count] = [0, 0];
  return {
    sort(start) {
      [first, count] = [start, Math.min(chunk, codes.length - start)];
      const { buffer } = scratch.numbers;
      // The rows that pad them to a multiple of 4 take a code after the last.
      const padded = (count + 3) & ~3;
      new Uint16Array(buffer, cells, padded).fill(length, count).set(codes.subarray(start, start + count));
      scratch.kernels.sortByCode(cells, padded, length + 1, counters, order);
      const found = new Int32Array(buffer, counters, 4 * length);
      return classes.map((_, index) => found[4 * index + 3]);
    },
    rows() {
      const rows = new Uint32Array(scratch.numbers.buffer, order, count).slice();
      for (let at = 0; first > 0 && at < count; at++) rows[at] += first;
      return rows;
    },
    reorder(column, output) {
      scratch.load(column, first, count, cells);
      scratch.kernels.reorder(cells, order, count, output);
    },
  };
}

/** The rows of each class. */
export function rowsByClass(labels: CodedLabels): Uint32Array[] {
  const chunk = Math.min(labels.codes.length, 1 << 18);
  const pieces = labels.classes.map((): Uint32Array[] => []);
  withScratch((scratch) => {
    const sorter = classSorter(scratch, labels, chunk);
    for (let start = 0; start < labels.codes.length; start += chunk) {
      const [ends, rows] = [sorter.sort(start), sorter.rows()];
      for (let index = 0; index < ends.length; index++)
        pieces[index].push(rows.subarray(ends[index - 1] ?? 0, ends[index]));
    }
  });
  return pieces.map((own) => {
    const rows = new Uint32Array(sum(own.map(({ length }) => length)));
    let filled = 0;
    for (const piece of own) {
      rows.set(piece, filled);
      filled += piece.length;
    }
    return rows;
  });
}
