import Papa from "papaparse";
import type { Row } from "../grid.ts";

/** Rows of text, how many lines they took, and the first row whose quotes are wrong. */
interface Split {
  readonly rows: Row[];
  readonly lineCount: number;
  readonly badQuote?: { readonly line: number; readonly text: string };
}

/** The separator of a file with one column. It is a control character that text does not hold. */
export const noSeparator = "\u0000";

/** The separator of columns that are lined up with spaces, where a cell may hold single ones. */
export const wideGap = "  ";

/** Papa Parse knows neither spaces before an opening quote nor runs of spaces as one separator. */
function tidy(text: string, separator: string): string {
  if (separator[0] === " ") {
    return text.replace(
      /(?<![^ \t\n])("[^"]*(?:""[^"]*)*")|^[ \t]+|[ \t]+$|([ \t]+)/gm,
      (_, cell, gap) => cell ?? (!gap ? "" : gap === " " ? gap : separator),
    );
  }
  if (!text.includes(' "')) return text;
  const start = `(?<=^|\\u${separator.charCodeAt(0).toString(16).padStart(4, "0")})`;
  return text.replace(new RegExp(`${start} *("[^"]*(?:""[^"]*)*")`, "gm"), "$1");
}

/** Splits text into rows of trimmed cells. Its first line has the number `firstLine`; lines before `fromLine` are left out. */
export function splitRows(raw: string, separator: string, firstLine = 1, fromLine = 1): Split {
  let text = raw.includes("\r") ? raw.replace(/\r\n?/g, "\n") : raw;
  let line = firstLine;
  for (; line < fromLine && text !== ""; line++) text = text.slice(text.indexOf("\n") + 1 || text.length);
  if (text === "") return { rows: [], lineCount: line - firstLine };
  // Without the last line end, which would add an empty row. DOS ends a file with ^Z.
  text = text.endsWith("\u001a") ? text.slice(0, -1) : text;
  text = tidy(text.endsWith("\n") ? text.slice(0, -1) : text, separator);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: separator, newline: "\n" });
  const multiline = text.includes('"');
  const rows = (text === "" ? [[""]] : data).map((cells): Row => {
    const row = { line: line++, cells };
    for (let column = 0; column < cells.length; column++) {
      const cell = cells[column];
      if (multiline) for (let at = cell.indexOf("\n"); at >= 0; at = cell.indexOf("\n", at + 1)) line++;
      cells[column] = cell.trim();
    }
    return row;
  });
  const lineCount = line - firstLine;
  if (errors.length === 0) return { rows, lineCount };
  const at = (errors[0].index ?? 1) - 1;
  const bad = rows[0].line + text.slice(0, at).split("\n").length - 1;
  return { rows, lineCount, badQuote: { line: bad, text: text.slice(at, at + 80).split("\n")[0] } };
}
