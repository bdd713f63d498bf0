import { isMissingNumber, kindOf } from "./cells/words.ts";
import { counted, FileFault, quoted } from "./fault.ts";
import { type Grid, gridOf, type PassedLine, type Row } from "./grid.ts";
import { filled, isBlank, isComment, type Layout } from "./layout.ts";

const summaryWord =
  /^(?:(?:grand |sub)?totals?|sum|summe|gesamt|totaal|totale|合计|合計|总计|mean|median|avg\.?|mittelwert|moyenne|std?\.? ?dev\.?|standard deviation)(?: \(.*\))?:?$/i;
/** These are also names and grades, so they sum up only beneath a row that surely does. */
const furtherWord = /^(?:average|min(?:imum)?|max(?:imum)?|count|n|sd|std|variance):?$/i;
/** A grade that is absent from this many rows is unlikely to come last. */
const rowsWithoutGrade = 10;

const wordsOf = (row: Row): string[] => row.cells.map(String).filter((cell) => kindOf(cell) === "word");

/** Whether a row is a spreadsheet's total, mean or the like: one such word, which no row above has, beside figures. */
function isSummary(row: Row, above: readonly Row[]): boolean {
  const [word, ...others] = wordsOf(row).filter((cell) => !isMissingNumber(cell));
  if (!word || others.length > 0 || filled(row).length < 2 || above.length < 2) return false;
  if (above.some(({ cells }) => cells.includes(word))) return false;
  if (summaryWord.test(word) || (/^average:?$/i.test(word) && above.length >= rowsWithoutGrade)) return true;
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

/** The data among some rows: what is not data is counted, and a row of the wrong length is refused. */
export function bodyGrid(all: readonly Row[], layout: Layout, last: boolean, lineCount = 0): Grid {
  const { file, header, width } = layout;
  const rows = all.filter((row) => row.line >= layout.dataLine);
  const footer: PassedLine[] = [];
  for (let looked = 0; last && rows.length > 0; rows.pop()) {
    const row = rows[rows.length - 1];
    if (isBlank(row)) continue;
    const reason = ++looked > 20 ? undefined : footerReason(rows, rows.length - 1, layout);
    if (!reason) break;
    footer.unshift({ reason, line: row.line });
  }
  const needed = header ? header.findLastIndex((name) => name !== "") + 1 : width;
  const numeric = (row: Row): boolean => row.cells.some((cell) => kindOf(String(cell)) === "number");
  // A header of numbers, or of one name, could equal a row of data.
  const repeatable = header && width > 1 && !numeric({ line: 0, cells: header });
  const passed: PassedLine[] = [];
  const data = rows.filter((row) => {
    const { cells, line } = row;
    const fits = cells.length >= needed && (cells.length <= width || cells.slice(width).every((cell) => cell === ""));
    let reason: PassedLine["reason"] | undefined;
    if (isBlank(row)) reason = "empty";
    else if (isComment(row) && (!fits || (/^\S+ /.test(String(cells[0])) && !numeric(row)))) reason = "comment";
    else if (repeatable && header.every((name, column) => cells[column] === name)) reason = "header";
    else if (!fits) {
      const hint = cells.length > width ? "Put quotes around a cell that holds the separator" : "Add the missing cells";
      const problem = `this row has ${counted(cells.length, "cell")} where ${header ? "the header has" : "the others have"} ${width}: ${quoted(cells.join(" | "))}. ${hint}, or pass --separator or --skip if the table was misjudged.`;
      throw new FileFault("ragged-row", file, problem, { line });
    }
    if (reason) passed.push({ reason, line });
    return !reason;
  });
  return gridOf(data, width, [...passed, ...footer], lineCount);
}
