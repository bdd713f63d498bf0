import type { Note, ReadOptions } from "@densitas/schemas";
import { kindOf } from "./cells/words.ts";
import { counted, FileFault, quoted } from "./fault.ts";
import type { Cell, Row } from "./grid.ts";
import { isHeader, isSurelyNames, isUnits } from "./header.ts";
import { limits } from "./limits.ts";

/** Where the table lies in a file of rows. */
export interface Layout {
  readonly file: string;
  readonly header: readonly string[] | undefined;
  /** The row under the top one, if it could be the header and the top one a title. */
  readonly otherHeader?: Row;
  readonly width: number;
  /** Data starts on this line or after it. */
  readonly dataLine: number;
  /** By column, the labels of the totals that stand among the rows. */
  readonly totals?: readonly ReadonlySet<string>[];
}

/** The cells that are not empty. */
export const filled = (row: Row): Cell[] => row.cells.filter((cell) => cell !== "");

/** Whether any cell of a row is a number. */
export const hasNumber = (row: Row): boolean => row.cells.some((cell) => kindOf(String(cell)) === "number");

/** Whether a row is a rule drawn with dashes, or has nothing in it. */
export const isBlank = (row: Row): boolean =>
  row.cells.every((cell) => /^(?:[+:]?[-=]{3}[-=+:]*|```\w*)?$/.test(String(cell)));

/** Whether a row starts as comments do. #N/A and #ff0000 are values. */
export const isComment = (row: Row): boolean =>
  /^(?:#(?!N\/A|NV$|\w+[!?]$|DIV\/|[\da-f]{6}$)|\/\/|% )/i.test(String(row.cells[0]));

/** The commonest of some counts; of equally common ones, the largest. */
export function commonest(counts: readonly number[]): number {
  const times = new Map<number, number>();
  for (const count of counts) times.set(count, (times.get(count) ?? 0) + 1);
  return [...times].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** Refuses a table that is wider than the limit. */
export function checkWidth(file: string, width: number): void {
  if (width <= limits.columns) return;
  throw new FileFault("too-large", file, `it has ${width} columns or more, and the limit is ${limits.columns}.`);
}

const cellsFrom = (rows: readonly Row[], start: number): (readonly Cell[])[] =>
  rows.slice(start).map((row) => row.cells);
const isSentence = (cell: Cell): boolean => /\S \S+ [^\s([]/.test(String(cell));
const usedLength = (row: Row): number => row.cells.findLastIndex((cell) => cell !== "") + 1;

/** The index of the table's first row, below any titles, comments and lines such as "Date:, 2024-01-31". */
function tableStart(rows: readonly Row[], width: number): number {
  const usual = commonest(rows.filter((row) => !isComment(row)).map((row) => filled(row).length));
  const isTitle = (row: Row): boolean => isComment(row) || 2 * filled(row).length <= usual || usedLength(row) > width;
  const first = Math.max(
    0,
    rows.findIndex((row) => !isTitle(row)),
  );
  for (let index = first; index < Math.min(rows.length - 1, first + 30); index++) {
    const [row, above] = [rows[index], rows.slice(first, index)];
    if (index === first || isTitle(row) || !isSurelyNames(row.cells, cellsFrom(rows, index + 1))) continue;
    if (above.some((other) => other.cells.join() === row.cells.join())) break;
    if (isUnits(row.cells, cellsFrom(rows, index + 1))) break;
    // Nothing that could be a header with its data is passed over: a stray word must not become a name.
    const isProse = (other: Row): boolean =>
      isComment(other) ||
      /:$|: /.test(String(other.cells[0])) ||
      other.cells.length < row.cells.length ||
      (!hasNumber(other) && (isTitle(other) || isSentence(other.cells[0])));
    const apart = row.line > rows[index - 1].line + 1 && rows[index + 1].line === row.line + 1;
    if (above.every(isProse) || (apart && (above.length === 1 || !above.some(hasNumber)))) return index;
  }
  if (first === 0 || isHeader(rows[first].cells, cellsFrom(rows, first + 1))) return first;
  // No header follows, so the lines above may be sparse data, or a header that does not fit its rows.
  const data = rows.slice(0, first).findIndex((row) => !isComment(row) && hasNumber(row));
  const start = data < 0 ? first : data;
  const above = rows[start - 1];
  if (!above || isComment(above) || above.line + 1 < rows[start].line) return start;
  return filled(above).length === 1 && isSentence(filled(above)[0]) ? start : start - 1;
}

/** The names in a comment such as "# x y" directly above the data, as numpy writes them. */
function commentedNames(
  row: Row | undefined,
  width: number,
  below: readonly (readonly Cell[])[],
): string[] | undefined {
  if (!row || !isComment(row)) return undefined;
  const names = row.cells.map(String);
  if (names[0] === "#" && names.length > width) names.shift();
  else names[0] = names[0].replace(/^#\s*(?!of )(?=\S)/, "");
  const fits = names.length === width && (width > 1 || !names[0].includes(" "));
  return fits && isHeader(names, below) ? names : undefined;
}

/** Finds the header and the first line of data among the first rows of a file. */
export function findLayout(
  file: string,
  head: readonly Row[],
  options: ReadOptions,
): { layout: Layout; notes: Note[] } {
  const withMissing = (cell: Cell): Cell => (options.missing?.includes(String(cell)) && cell !== "" ? "NA" : cell);
  const rows = head
    .filter((row) => row.line > (options.skip ?? 0) && !isBlank(row))
    .slice(0, 1000)
    .map(({ line, cells }) => ({ line, cells: cells.map(withMissing) }));
  if (rows.length === 0) throw new FileFault("empty-file", file, "it is empty: there are no rows to read.");
  const plain = rows.filter((row) => !isComment(row));
  const usualWidth = commonest((plain.length > 0 ? plain : rows).map((row) => row.cells.length));
  checkWidth(file, Math.max(usualWidth, rows[0].cells.length));
  const widest = Math.max(usualWidth, plain[0] && !hasNumber(plain[0]) && plain.length < 3 ? plain[0].cells.length : 0);
  let start = options.skip === undefined ? tableStart(rows, widest) : 0;
  const top = rows[start];
  const looksNamed = isHeader(top.cells, cellsFrom(rows, start + 1));
  const named = options.header ?? looksNamed;
  if (named === undefined) {
    const problem = `${quoted(top.cells.join(", "))} may be a header, or data with a typing error. Pass --header or --no-header.`;
    throw new FileFault("ambiguous-layout", file, problem, { line: top.line, option: "header" });
  }
  const commented =
    options.header === false || looksNamed
      ? undefined
      : commentedNames(rows[start - 1], usualWidth, cellsFrom(rows, start));
  if (commented) start--;
  const header = commented ?? (named ? top.cells.map(String) : undefined);
  const notes: Note[] = [];
  if (start > 0) {
    const message = `${file}: passed over ${counted(start, "line")} above the table, from ${quoted(filled(rows[0]).join(", "))}. --skip sets how many.`;
    notes.push({ code: "title-lines", message });
  }
  if (!header && options.header === undefined && usualWidth > 1) {
    const message = `${file} seems to have no header, so line ${top.line} is data and the columns are "column 1", "column 2" and so on. If it has one, pass --header.`;
    notes.push({ code: "no-header", message });
  }
  if (header && options.header === undefined && header.some((name) => kindOf(name) === "number")) {
    const message = `${file}: line ${rows[start].line} is taken as the header, though it holds numbers. If it is data, pass --no-header.`;
    notes.push({ code: "numeric-header", message });
  }
  if (header && rows[start + 1] && isUnits(rows[start + 1].cells, cellsFrom(rows, start + 2))) {
    start++;
    notes.push({ code: "units-line", message: `${file}: passed over the units on line ${rows[start].line}.` });
  }
  const width = header ? header.length : Math.max(usualWidth, 1);
  const next = rows[start + 1];
  const otherHeader = next && isSurelyNames(next.cells, cellsFrom(rows, start + 2)) ? next : undefined;
  return { layout: { file, header, otherHeader, width, dataLine: rows[start].line + (header ? 1 : 0) }, notes };
}
