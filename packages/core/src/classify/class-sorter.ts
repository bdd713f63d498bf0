import type { Scratch } from "../vector/scratch.ts";
import { type CodedLabels, rowsByClass } from "./labels.ts";

/** Puts the rows of a sample in the order of their classes, a chunk at a time. */
export interface ClassSorter {
  /** Starts on the rows from `start` up to `end`, and gives those of each class, end to end in one buffer. */
  sort(start: number, end: number): Uint32Array[];
  /** Writes a column's cells of the chunk, class after class. There must be room for 3 more. */
  reorder(column: Float64Array, output: number): void;
}

/** A sorter of chunks of at most this many rows. */
export function classSorter(scratch: Scratch, labels: CodedLabels, most: number): ClassSorter {
  const [order, cells] = [scratch.reserve(most / 2 + 2), scratch.reserve(most + 8)];
  let [first, count] = [0, 0];
  return {
    sort(start, end) {
      [first, count] = [start, end - start];
      const members = rowsByClass(labels, start, end);
      // The loop takes four rows at a time, so the order is padded with one that exists.
      new Uint32Array(scratch.numbers.buffer, order, count + 3)
        .fill(start, count)
        .set(new Uint32Array(members[0].buffer));
      return members;
    },
    reorder(column, output) {
      scratch.load(column, first, count, cells);
      scratch.kernels.reorder(cells, order, first, count, output);
    },
  };
}
