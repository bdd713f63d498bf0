import { isMissingNumber, kindOf } from "./cells/words.ts";
import { counted, FileFault, quoted } from "./fault.ts";
import { type Grid, gridOf, type PassedLine, type Row } from "./grid.ts";
import { filled, hasNumber, isBlank, isComment, type Layout } from "./layout.ts";
import { isSummaryWord, loneWord, rowsWithoutClass } from "./totals.ts";

const longestFooter = 20;
/** These are also names and grades, so they sum up only beneath a row that surely does. */
const furtherWord = /^(?:average|min(?:imum)?|max(?:imum)?|count|n|sd|std|variance):?$/i;

/** Whether a last row is a total, mean or the like: one such word, which no row above has, beside figures. */
function isSummary(row: Row, above: readonly Row[]): boolean {
  const word = loneWord(row.cells.map(String));
  if (!word || above.length < 2 || above.some(({ cells }) => cells.includes(word))) return false;
  if (isSummaryWord(word) || (/^average:?$/i.test(word) && above.length >= rowsWithoutClass)) return true;
  return furtherWord.test(word) && isSummary(above[above.length - 1], above.slice(0, -1));
}

/** The reason why one of a file's last rows is not data, if it is not. */
function footerReason(rows: readonly Row[], index: number, layout: Layout): PassedLine["reason"] | undefined {
  const row = rows[index];
  const [first, ...rest] = filled(row).map(String);
  const column = row.cells.findIndex((cell) => cell !== "");
  const above = rows.slice(0, index).filter((other) => !isBlank(other));
  if (isSummary(row, above)) return "total";
  if (above.length < 2 || above.some((other) => other.cells[column] === first)) return undefined;
  if (column > 0 || [first, ...rest].some((cell) => kindOf(cell) === "number") || isMissingNumber(first))
    return undefined;
  // A row cut short has no such words, and stays an error.
  const remark =
    /^(?:sources?|notes?|generated|exported|printed|created|copyright|end of)\b.|^[*©]|^\(?\d+ (?:rows?|records?)\b/i;
  const alone = rest.length === 0 || row.cells.length < layout.width;
  const apart = isBlank(rows[index - 1]) && layout.width > 1 && first.includes(" ");
  return alone && (apart || remark.test(first)) ? "footer" : undefined;
}

/** Takes the totals and remarks off the end of a file's rows, and gives their lines. */
function takeFooter(rows: Row[], layout: Layout): PassedLine[] {
  const footer: PassedLine[] = [];
  for (; rows.length > 0; rows.pop()) {
    const row = rows[rows.length - 1];
    if (isBlank(row)) continue;
    const reason = footer.length < longestFooter ? footerReason(rows, rows.length - 1, layout) : undefined;
    if (!reason) break;
    footer.unshift({ reason, line: row.line });
  }
  return footer;
}

function raggedRow({ cells, line }: Row, { file, header, width }: Layout): FileFault {
  const hint = cells.length > width ? "Put quotes around a cell that holds the separator" : "Add the missing cells";
  const problem = `this row has ${counted(cells.length, "cell")} where ${header ? "the header has" : "the others have"} ${width}: ${quoted(cells.join(" | "))}. ${hint}, or pass --separator or --skip if the table was misjudged.`;
  return new FileFault("ragged-row", file, problem, { line });
}

/** The data among some rows: what is not data is counted, and a row of the wrong length is refused. */
export function bodyGrid(all: readonly Row[], layout: Layout, last: boolean, lineCount = 0): Grid {
  const { header, width, totals } = layout;
  const rows = all.filter((row) => row.line >= layout.dataLine);
  const footer = last ? takeFooter(rows, layout) : [];
  const needed = header ? header.findLastIndex((name) => name !== "") + 1 : width;
  // A header of numbers, or of one name, could equal a row of data.
  const repeatable = header && width > 1 && !hasNumber({ line: 0, cells: header });

  function reasonToPass(row: Row): PassedLine["reason"] | undefined {
    const { cells } = row;
    const fits = cells.length >= needed && (cells.length <= width || cells.slice(width).every((cell) => cell === ""));
    if (isBlank(row)) return "empty";
    if (isComment(row) && (!fits || (/^\S+ /.test(String(cells[0])) && !hasNumber(row)))) return "comment";
    if (repeatable && header.every((name, column) => cells[column] === name)) return "header";
    if (!fits) throw raggedRow(row, layout);
    return totals?.some((labels, column) => labels.has(String(cells[column]))) ? "total" : undefined;
  }

  const data: Row[] = [];
  const passed: PassedLine[] = [];
  for (const row of rows) {
    const reason = reasonToPass(row);
    if (reason) passed.push({ reason, line: row.line });
    else data.push(row);
  }
  return gridOf(data, width, [...passed, ...footer], lineCount);
}
