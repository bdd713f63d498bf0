import { bodyGrid } from "../body.ts";
import { decode } from "../bytes.ts";
import type { DecimalMark } from "../cells/number.ts";
import { FileFault, quoted } from "../fault.ts";
import type { Grid } from "../grid.ts";
import { isBlank, isComment, type Layout } from "../layout.ts";
import { splitRows } from "./rows.ts";
import { scan } from "./scan.ts";

/** Whole rows of UTF-8 text, with all that another thread needs to parse them. */
export interface Piece {
  readonly bytes: Uint8Array;
  /** Its `dataLine` counts from the start of this piece. */
  readonly layout: Layout;
  readonly separator: string;
  /** The decimal mark that the fast path tries. */
  readonly mark: DecimalMark;
  readonly last: boolean;
}

/** Whether a scanned grid may hold an empty row, a comment or the header again, none of which has a number in it. */
function hasOddRow({ size, width, values, text }: Grid, header: Layout["header"]): boolean {
  for (let start = 0; start < size * width; start += width) {
    let column = 0;
    while (column < width && Number.isNaN(values[start + column])) column++;
    if (column < width) continue;
    const row = { line: 0, cells: [text(start)] };
    if (row.cells[0] === header?.[0] || isBlank(row) || isComment(row)) return true;
  }
  return false;
}

function hasTotal({ size, width, text }: Grid, totals: Layout["totals"] = []): boolean {
  return totals.some((labels, column) => {
    for (let row = 0; labels.size > 0 && row < size; row++) if (labels.has(text(row * width + column))) return true;
    return false;
  });
}

/** The rows of a piece. Lines count from the start of the piece, after `linesBefore`. */
export function parsePiece({ bytes, layout, separator, mark, last }: Piece, linesBefore = 0): Grid {
  const ended = bytes.at(-1) === 10 || bytes.at(-1) === 13;
  if (!last && ended && separator.length === 1 && layout.dataLine <= 1 && linesBefore === 0) {
    const grid = scan(bytes, separator, mark, layout.width);
    if (grid && !hasOddRow(grid, layout.header) && !hasTotal(grid, layout.totals)) return grid;
  }
  const { rows, lineCount, badQuote } = splitRows(
    decode(bytes),
    separator,
    linesBefore + 1,
    linesBefore + layout.dataLine,
  );
  if (badQuote) {
    const problem = `the quote that opens ${quoted(badQuote.text.slice(1))} is not closed at the end of its cell. Close it, and write a quote inside a cell as "".`;
    throw new FileFault("bad-quote", layout.file, problem, { line: badQuote.line });
  }
  return bodyGrid(rows, layout, last, lineCount);
}
