import type { Batch, CodedCells } from "@densitas/schemas";
import { spelling } from "./cells/number.ts";
import { isDate, isMissing, isMissingNumber, truthValue } from "./cells/words.ts";
import type { Column } from "./columns.ts";
import { FileFault, type FileFaultCode, quoted } from "./fault.ts";
import type { Grid } from "./grid.ts";
import { packColumns } from "./packed.ts";

/** What to take from each grid. */
export interface Order {
  readonly file: string;
  /** The user's own spellings of a missing value. */
  readonly missing: readonly string[];
  readonly numbers: readonly Column[];
  readonly categories: readonly Column[];
  readonly texts: readonly Column[];
}

/** The number that a cell spells in its column, or NaN if it is missing. */
function numberIn(text: string, column: Column, file: string, line: number, first: boolean): number {
  if (isMissingNumber(text)) return Number.NaN;
  const refuse = (code: FileFaultCode, problem: string, option?: string): never => {
    throw new FileFault(code, file, `${quoted(text)} ${problem}`, { line, column: column.name, option });
  };
  const types = (type: string): string => `--types ${quoted(`${column.name}=${type}`)}`;
  const number = spelling(text);
  if (!number) {
    if (column.logical && !Number.isNaN(truthValue(text))) return truthValue(text);
    if (isDate(text)) return refuse("not-a-number", "is a date or a time, not a number.");
    const what = /^[-+]?(?:inf|infinity|∞)$/i.test(text) ? "finite number" : "number";
    const advice = `Correct it, or pass --missing ${quoted(text)} if it marks a missing value, or ${types("category")} if these are labels.`;
    const header = first && line > 1 && line < 100 ? ` If this line is the header, pass --skip ${line - 1}.` : "";
    return refuse("not-a-number", `is not a ${what}. ${advice}${header}`, "missing");
  }
  if (column.type === "date")
    return refuse("not-a-number", `looks like a date. If it is a number, pass ${types("number")}.`, "types");
  if (!column.mark && number["."] !== number[","]) {
    const choices = `Pass --decimal . to read it as ${number["."]}, or --decimal , to read it as ${number[","]}.`;
    return refuse(
      "ambiguous-number",
      `can be read in two ways, and nothing in the file settles which. ${choices}`,
      "decimal",
    );
  }
  const value = number[column.mark ?? "."];
  if (Number.isNaN(value)) {
    const problem = `does not fit the column's decimal ${column.mark === "," ? "comma" : "point"}. Correct it, or set the mark with --decimal.`;
    return refuse("not-a-number", problem, "decimal");
  }
  if (!Number.isFinite(value)) return refuse("not-a-number", "is too large: numbers end at about 1.8e308.");
  if (number.unit !== column.unit && (number.unit !== "" || (/[%‰]/.test(column.unit) && value !== 0))) {
    return refuse(
      "not-a-number",
      `is not in the same unit as the rest of the column, which has ${column.unit || "no sign"}.`,
    );
  }
  return value;
}

function numbersOf(grid: Grid, column: Column, { file, missing }: Order): Float64Array {
  const { size, width, values, assumed } = grid;
  const numbers = new Float64Array(size);
  if (column.index >= width) return numbers.fill(Number.NaN);
  const trusted = column.type !== "date" && (!assumed || (assumed.mark === column.mark && column.unit === ""));
  // -999 as a missing value also stands for -999.0.
  const sentinels = missing
    .map((text) => spelling(text)?.[column.mark ?? "."] ?? Number.NaN)
    .filter((value) => !Number.isNaN(value));
  for (let row = 0, cell = column.index; row < size; row++, cell += width) {
    let value = values[cell];
    if (!trusted || Number.isNaN(value)) {
      const text = grid.text(cell);
      if (missing.includes(text)) value = Number.NaN;
      else value = numberIn(text, column, file, grid.lines[row], row === 0);
    }
    numbers[row] = sentinels.length > 0 && sentinels.includes(value) ? Number.NaN : value;
  }
  return numbers;
}

function isAbsent(text: string, { verbatim, type }: Column): boolean {
  if (verbatim) return text === "";
  return type === "number" ? isMissingNumber(text) : isMissing(text);
}

function categoriesOf(grid: Grid, column: Column, { missing }: Order): CodedCells {
  const codes = new Float64Array(grid.size);
  const known = new Map<string, number>();
  const categories = new Map<string, number>();
  for (let row = 0; row < grid.size; row++) {
    const text = column.index < grid.width ? grid.text(row * grid.width + column.index) : "";
    let code = known.get(text);
    if (code === undefined) {
      // An accent may be one character or two, and looks the same either way.
      const label = text.normalize();
      code = isAbsent(text, column) || missing.includes(text) ? Number.NaN : (categories.get(label) ?? categories.size);
      if (!Number.isNaN(code)) categories.set(label, code);
      known.set(text, code);
    }
    codes[row] = code;
  }
  // Copies, since a slice would keep its whole piece of the file in memory.
  return { codes, categories: structuredClone([...categories.keys()]) };
}

/** The ordered columns of a grid. */
export function batchOf(grid: Grid, order: Order): Batch {
  return {
    size: grid.size,
    lines: grid.lines,
    numbers: order.numbers.map((column) => numbersOf(grid, column, order)),
    categories: order.categories.map((column) => categoriesOf(grid, column, order)),
    texts: packColumns(
      grid,
      order.texts.map((column) => column.index),
    ),
  };
}
