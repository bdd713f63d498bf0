import { printable } from "@densitas/io";
import Table from "cli-table3";

/** Lines of a report, with no line ends inside. */
export type Lines = readonly string[];

/** A longer cell would widen every row of its table. */
const LONGEST_CELL = 80;

function shortened(cell: string): string {
  return cell.length > LONGEST_CELL ? `${[...cell.slice(0, LONGEST_CELL)].slice(0, -1).join("")}…` : cell;
}

/** Cells in indented columns: the first `left` columns to the left, the others to the right. */
export function table(rows: readonly (readonly string[])[], left = 1): Lines {
  const borders =
    "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid middle";
  const grid = new Table({
    chars: Object.fromEntries(borders.split(" ").map((name) => [name, ""])),
    style: { "padding-left": 2, "padding-right": 0, head: [], border: [] },
    colAligns: rows[0].map((_, index) => (index < left ? "left" : "right")),
  });
  grid.push(...rows.map((row) => row.map((cell) => printable(shortened(cell)))));
  return grid
    .toString()
    .split("\n")
    .map((line) => line.trimEnd());
}

/** A sentence broken into lines of at most 100 characters, where its spaces allow. */
export function wrapped(text: string, first = "", rest = first): Lines {
  const lines = printable(text).match(/\S.{0,95}(?=\s|$)|\S+/g) ?? [];
  return lines.map((line, index) => (index === 0 ? first : rest) + line);
}

/** The parts that are not empty, with a blank line between them. */
export function paragraphs(...parts: readonly (Lines | undefined | false)[]): Lines {
  return parts.flatMap((part) => (part && part.length > 0 ? ["", ...part] : [])).slice(1);
}
