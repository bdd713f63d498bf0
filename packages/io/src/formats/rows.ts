import type { Note, ReadOptions } from "@densitas/schemas";
import { bodyGrid } from "../body.ts";
import type { Row } from "../grid.ts";
import { findLayout, type Layout } from "../layout.ts";
import { laidOutReader, type Part, type Reader } from "../reader.ts";

/** How many rows of a given width make one part. */
export const rowsInPart = (width: number): number => Math.max(50, Math.floor(2 ** 17 / Math.max(width, 1)));

/** Reads rows that are already in memory, with whatever titles and header stand among them. */
export function readRows(file: string, rows: readonly Row[], options: ReadOptions, notes: readonly Note[]): Reader {
  const found = findLayout(file, rows, options);
  const step = rowsInPart(found.layout.width);
  async function* parts(layout: Layout): AsyncGenerator<Part> {
    for (let start = 0, end = 0; start < rows.length; start = end) {
      // The last part is never short, so that a footer lies within it.
      end = start + 2 * step > rows.length ? rows.length : start + step;
      yield { grid: bodyGrid(rows.slice(start, end), layout, end === rows.length), share: end / rows.length };
    }
  }
  return laidOutReader(found.layout, { notes: () => [...notes, ...found.notes] }, parts);
}
