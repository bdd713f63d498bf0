import type { ReadOptions } from "@densitas/schemas";
import { spelling } from "../cells/number.ts";
import { kindOf } from "../cells/words.ts";
import { FileFault, quoted } from "../fault.ts";
import type { Row } from "../grid.ts";
import { commonest, isBlank, isComment } from "../layout.ts";
import { noSeparator, splitRows, wideGap } from "./rows.ts";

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

/** How well a separator explains the rows: the share that have the usual length, or 0 if it finds one column. */
function score(rows: readonly Row[], separator: string): number {
  // Titles and footers hold no numbers, and may outnumber the rows of a small table.
  const withNumbers = rows.filter((row) => row.cells.slice(0, 50).some((cell) => kindOf(String(cell)) === "number"));
  const evidence =
    withNumbers.length > 0 && (separator === " " || 4 * withNumbers.length >= rows.length) ? withNumbers : rows;
  const width = commonest(evidence.map((row) => row.cells.length));
  if (width < 2) return 0;
  const above = rows.slice(0, Math.max(0, rows.indexOf(withNumbers[0])));
  const headerFits = above.length === 0 || above.some((row) => row.cells.length === width);
  const share = ((headerFits ? 1 : 0.8) * rows.filter((row) => row.cells.length === width).length) / rows.length;
  if (separator[0] !== " ") return share;
  // Names and sentences hold spaces too.
  return 2 * withNumbers.length >= rows.length || (share === 1 && width > 2) ? share : 0;
}

/** Whether lines that split at commas or spaces are really one column of values such as 1,5 or 1 234 or 31 Jan 2024. */
function isOneColumn(file: string, lines: readonly Row[], separator: string, decimal: ReadOptions["decimal"]): boolean {
  const cells = lines.map((row) => String(row.cells[0]));
  const start = cells.findIndex((cell) => kindOf(cell) !== "word");
  const values = start < 0 ? [] : cells.slice(start);
  if (values.length === 0 || values.filter((cell) => kindOf(cell) === "word").length > values.length / 10) return false;
  const allSplit = values.every((cell) => cell.includes(separator));
  const header = cells[start - 1];
  if (header !== undefined) return !header.includes(separator) || (!allSplit && separator === " ");
  if (decimal === "," || !values.every(spelling)) return true;
  if (values.filter((cell) => cell.includes(separator)).length < 0.95 * values.length) return true;
  if (decimal === "." && separator === ",") return false;
  const problem = `${quoted(values[0])} may be one number or several. Pass --separator none for one column, or --separator ${separator === "," ? "comma" : "space"}.`;
  throw new FileFault("ambiguous-layout", file, problem, { line: lines[0].line, option: "separator" });
}

/** The separator of the text at the start of a file. */
export function findSeparator(file: string, text: string, options: ReadOptions): string {
  const declared = /^"?sep=(.)"?\r?$/m.exec(text.slice(0, 10));
  if (declared) return givenSeparator(file, declared[1]);
  const rowsWith = (separator: string): Row[] =>
    splitRows(text, separator, 1, (options.skip ?? 0) + 1).rows.filter((row) => !isBlank(row));
  const ranked = ["\t", ";", "|", ",", " ", wideGap]
    .filter((separator) => text.includes(separator))
    .map((separator) => ({
      separator,
      score: score(
        rowsWith(separator)
          .filter((row) => !isComment(row))
          .slice(0, 1000),
        separator,
      ),
    }))
    .sort((a, b) => b.score - a.score);
  // A title may split at spaces as the rows do, so spaces lose to any separator that fits nearly as well.
  const best =
    ranked.find(({ separator, score }) => separator[0] !== " " && score > 0 && score >= 0.9 * ranked[0].score) ??
    ranked[0];
  if (best?.score > 0 && best.separator !== "," && best.separator !== " ") return best.separator;
  const lines = rowsWith(noSeparator)
    .filter((row) => !isComment(row) || /,\S|^#+\s*\S+ \S+$/.test(String(row.cells[0])))
    .slice(0, 200);
  if (best?.score > 0) return isOneColumn(file, lines, best.separator, options.decimal) ? noSeparator : best.separator;
  // A header with a separator, over rows without one, is a ragged table.
  return ["\t", ";", "|"].find((separator) => String(lines[0]?.cells[0]).includes(separator)) ?? noSeparator;
}
