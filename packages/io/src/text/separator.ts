import type { ReadOptions } from "@densitas/schemas";
import { spelling } from "../cells/number.ts";
import { kindOf } from "../cells/words.ts";
import { FileFault, quoted } from "../fault.ts";
import type { Row } from "../grid.ts";
import { commonest, isBlank, isComment } from "../layout.ts";
import { noSeparator, splitRows } from "./rows.ts";

const names = new Map(
  Object.entries({
    tab: "\t",
    "\\t": "\t",
    space: " ",
    comma: ",",
    semicolon: ";",
    bar: "|",
    pipe: "|",
    none: noSeparator,
  }),
);

/** The character that the option `separator` names. */
export function givenSeparator(file: string, option: string): string {
  const separator = names.get(option.toLowerCase()) ?? option;
  if (names.has(option.toLowerCase()) || /^[\t !#-/:-~]$/.test(separator)) return separator;
  const problem = `--separator takes one ASCII character, or tab, space or none, not ${quoted(option)}.`;
  throw new FileFault("invalid-option", file, problem, { option: "separator" });
}

const isContent = (row: Row): boolean => !isBlank(row) && !isComment(row);

/** How well a separator explains the rows: the share that have the usual length, or 0 if it finds one column. */
function score(rows: readonly Row[], separator: string): number {
  // Titles and footers hold no numbers, and may outnumber the rows of a small table.
  const withNumbers = rows.filter((row) => row.cells.slice(0, 50).some((cell) => kindOf(String(cell)) === "number"));
  const evidence =
    withNumbers.length > 0 && (separator === " " || 4 * withNumbers.length >= rows.length) ? withNumbers : rows;
  const width = commonest(evidence.map((row) => row.cells.length));
  if (width < 2) return 0;
  const share = rows.filter((row) => row.cells.length === width).length / rows.length;
  if (separator !== " ") return share;
  // Names and sentences hold spaces too.
  return 2 * withNumbers.length >= rows.length || (share === 1 && width > 2) ? share : 0;
}

/** The separator of the text at the start of a file. */
export function findSeparator(file: string, text: string, options: ReadOptions): string {
  const declared = /^"?sep=(.)"?\r?$/m.exec(text.slice(0, 10));
  if (declared) return givenSeparator(file, declared[1]);
  const rowsWith = (separator: string): Row[] =>
    splitRows(text, separator, 1, (options.skip ?? 0) + 1)
      .rows.filter(isContent)
      .slice(0, 200);
  const ranked = ["\t", ";", "|", ",", " "]
    .filter((separator) => text.includes(separator))
    .map((separator) => ({ separator, score: score(rowsWith(separator), separator) }))
    .sort((a, b) => b.score - a.score);
  // A title may split at spaces as the rows do, so spaces lose to any separator that fits nearly as well.
  const best =
    ranked.find(({ separator, score }) => separator !== " " && score > 0 && score >= 0.9 * ranked[0].score) ??
    ranked[0];
  const lines = rowsWith(noSeparator);
  if (!best || best.score === 0) {
    // A header with a separator over rows without one is a ragged table; over numbers, it is one name.
    const top = lines[0] ? String(lines[0].cells[0]) : "";
    return ["\t", ";", "|"].find((separator) => top.includes(separator)) ?? noSeparator;
  }
  if (best.separator !== "," && best.separator !== " ") return best.separator;
  // One column of 1,5 or 1 234 or 31 Jan 2024 only looks like several.
  const cells = lines.map((row) => String(row.cells[0]));
  const start = cells.findIndex((cell) => kindOf(cell) !== "word");
  const values = start < 0 ? [] : cells.slice(start);
  if (values.length === 0 || values.filter((cell) => kindOf(cell) === "word").length > values.length / 10)
    return best.separator;
  const above = cells[start - 1];
  if (above !== undefined)
    return above.split(best.separator === " " ? /\s+/ : ",").length > 1 &&
      values.every((cell) => cell.includes(best.separator))
      ? best.separator
      : noSeparator;
  if (options.decimal === "," || !values.every((cell) => cell.includes(best.separator) && spelling(cell)))
    return noSeparator;
  if (options.decimal === "." && best.separator === ",") return ",";
  const problem = `${quoted(values[0])} may be one number or several. Pass --separator none for one column, or --separator ${best.separator === "," ? "comma" : "space"}.`;
  throw new FileFault("ambiguous-layout", file, problem, { line: lines[0].line, option: "separator" });
}
