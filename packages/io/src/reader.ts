import type { Note } from "@densitas/schemas";
import type { Grid, Row } from "./grid.ts";
import type { Layout } from "./layout.ts";
import type { Piece } from "./text/parse.ts";

/** Some rows, either ready or still to be parsed, and the share of the file that has been read with them. */
export type Part = ({ readonly grid: Grid } | { readonly piece: Piece; release(buffer: ArrayBufferLike): void }) & {
  readonly share: number;
};

/** What each format offers to the one table reader. */
export interface Reader {
  /** The header's cells, if there is one. Complete after one pass over the parts. */
  readonly header: readonly string[] | undefined;
  /** The row under the top one, if it could be the header and the top one a title. */
  readonly otherHeader?: Row;
  /** Whether the file's form suggests decimal commas, so that 1.234 is in doubt. */
  readonly continental?: boolean;
  /** Complete after one pass over the parts. */
  notes(): Note[];
  /** One pass over the rows. A format may leave out the cells of columns that are not `wanted`. */
  parts(wanted?: ReadonlySet<number>): AsyncIterable<Part>;
  /** The same table without these totals, in the formats that people lay out by hand. */
  without?(totals: Layout["totals"]): Reader;
}

/** The reader of a table that lies among other rows. */
export function laidOutReader(
  layout: Layout,
  traits: Pick<Reader, "continental" | "notes">,
  parts: (layout: Layout) => AsyncIterable<Part>,
): Reader {
  return {
    ...traits,
    header: layout.header,
    otherHeader: layout.otherHeader,
    parts: () => parts(layout),
    without: (totals) => laidOutReader({ ...layout, totals }, traits, parts),
  };
}
