import { printable } from "@densitas/io";
import Table from "cli-table3";

/** Lines of a report, with no line ends inside. */
export type Lines = readonly string[];

/** A number to about this many digits, in plain form where that is short. */
export function figure(value: number | null | undefined, digits = 5): string {
  if (value === null || value === undefined || Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e15)) return Number(value.toPrecision(digits)).toExponential();
  return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

/** A count or total weight, with its thousands set apart. */
export function amount(value: number): string {
  return figure(value, 7).replace(/^\d{4,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** "1 row", "1,200 rows". */
export function rowCount(count: number): string {
  return `${amount(count)} ${count === 1 ? "row" : "rows"}`;
}

export function percent(share: number | null): string {
  if (share === null) return "–";
  // Rounding must not claim all or none.
  const tenths = Math.round(1000 * share);
  return share > 0 && tenths === 0 ? "<0.1%" : share < 1 && tenths === 1000 ? ">99.9%" : `${(tenths / 10).toFixed(1)}%`;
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
  grid.push(...rows.map((row) => row.map(printable)));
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
