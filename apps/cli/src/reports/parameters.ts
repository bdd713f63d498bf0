import { amount, figure, percent } from "@densitas/io";
import type { FitReport } from "@densitas/schemas";
import { type Lines, paragraphs, table, wrapped } from "./text.ts";

/** Longer lists are cut short; `--json` has them whole. */
const MOST_ROWS = 12;
const MOST_COLUMNS = 8;
const MOST_LISTED = 40;

type Interval = readonly [number, number];

/** Enough digits to tell the ends of an interval apart, and no fewer than four. */
function digitsFor(value: number, interval?: Interval): number {
  if (!interval) return 5;
  const width = interval[1] - interval[0];
  if (!(width > 0 && width < Math.abs(value))) return 4;
  return Math.min(16, Math.max(4, Math.ceil(Math.log10(Math.abs(value) / width)) + 2));
}

/** An estimate and its interval, to the same digits. */
export function estimateCells(value: number, interval?: Interval): [string, string] {
  const digits = digitsFor(value, interval);
  return [figure(value, digits), interval ? interval.map((end) => figure(end, digits)).join(" to ") : ""];
}

/** "95% interval" */
export function intervalHeading({ level }: FitReport): string {
  return `${figure(100 * level, 6)}% interval`;
}

/** A table without its columns that are empty below the heading. */
export function filledTable(rows: readonly (readonly string[])[]): Lines {
  return table(rows.map((row) => row.filter((_, at) => at === 0 || rows.slice(1).some((other) => other[at]))));
}

function cut(rows: readonly (readonly string[])[], noun: string): Lines {
  const lines = filledTable(rows.slice(0, MOST_ROWS + 1).map((row) => row.slice(0, MOST_COLUMNS + 1)));
  const hidden = rows.length - 1 - MOST_ROWS;
  if (hidden > 0) return [...lines, `  … and ${amount(hidden)} more ${noun}, which --json gives`];
  return rows[0].length > MOST_COLUMNS + 1 ? [...lines, "  … and more columns, which --json gives"] : lines;
}

function isNumbers(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((cell) => typeof cell === "number");
}

function singleValues(report: FitReport): Lines {
  const { params, standardErrors, intervals, fixed } = report;
  const rows = Object.entries(params).flatMap(([name, value]) => {
    if (typeof value === "object" || value === undefined) return [];
    if (typeof value !== "number") return [[name, String(value), "", ""]];
    if (fixed?.includes(name)) return [[`${name} (fixed)`, String(value), "", ""]];
    const error = standardErrors?.[name];
    return [[name, ...estimateCells(value, intervals?.[name]), typeof error === "number" ? figure(error, 3) : ""]];
  });
  return rows.length > 0
    ? filledTable([["parameter", "estimate", intervalHeading(report), "std. error"], ...rows])
    : [];
}

function categories(probabilities: object, { intervals, ...report }: FitReport): Lines {
  const shares = Object.entries(probabilities).sort(([, a], [, b]) => b - a);
  const bar = (share: number): string => "█".repeat(Math.round((30 * share) / shares[0][1])).padEnd(30);
  const rows = shares.map(([name, share]) => {
    const interval = intervals && Object.hasOwn(intervals, name) ? intervals[name].map(percent).join(" to ") : "";
    return [name, percent(share), interval, bar(share)];
  });
  return cut([["value", "probability", intervalHeading(report), ""], ...rows], "values");
}

function components({ params, columns, componentMedians }: FitReport, weights: number[]): Lines {
  const lists = Object.entries(params).filter(([name, value]) => name !== "weights" && Array.isArray(value)) as [
    string,
    unknown[],
  ][];
  const shown = lists.filter(([, [first]]) => typeof first === "number" || isNumbers(first));
  const headings = shown.flatMap(([name, [first]]) => {
    const single = name.replace(/s$/, componentMedians ? "log" : "");
    return isNumbers(first) ? columns.map((column) => `${single} ${column}`) : [single];
  });
  const rows = weights.map((weight, at) => [
    String(at + 1),
    percent(weight),
    componentMedians ? figure(componentMedians[at]) : "",
    ...shown.flatMap(([, list]) => list[at] as number).map((cell) => figure(cell)),
  ]);
  return cut([["component", "weight", "median", ...headings], ...rows], "components");
}

/** A histogram of several columns. */
function grid({ columns }: FitReport, edges: readonly number[][], held: number): Lines {
  const rows = edges.map((ends, at) => [columns[at], amount(ends.length - 1), figure(ends[0]), figure(ends.at(-1))]);
  return [...cut([["column", "bins", "from", "to"], ...rows], "columns"), `  Cells that hold rows: ${amount(held)}`];
}

function cellText(cell: unknown): string {
  return typeof cell === "number" ? figure(cell) : String(cell);
}

/** Lists and matrices, with a row for each column of the data. */
function byColumn({ params, columns }: FitReport): Lines[] {
  return Object.entries(params).flatMap(([name, value]) => {
    if (!Array.isArray(value)) return [];
    if (value.length !== columns.length) {
      const cells = value.flat(2);
      const shown = cells.slice(0, MOST_LISTED).map(cellText);
      const rest = cells.length > MOST_LISTED ? `, … (${amount(cells.length)} in all)` : "";
      return [wrapped(`${name}: ${shown.join(", ")}${rest}`, "  ", "    ")];
    }
    const rows = value.map((row, at) => [columns[at], ...[row].flat().map(cellText)]);
    return [cut([!Array.isArray(value[0]) ? ["column", name] : [name, ...columns], ...rows], "columns")];
  });
}

/** The parameters of any model, in the tables that suit their shape. */
export function parametersText(report: FitReport): Lines {
  const { probabilities, weights, edges, cells } = report.params;
  if (Array.isArray(edges) && edges.every(isNumbers) && Array.isArray(cells)) return grid(report, edges, cells.length);
  if (probabilities && typeof probabilities === "object") return categories(probabilities, report);
  return isNumbers(weights) ? components(report, weights) : paragraphs(singleValues(report), ...byColumn(report));
}
