import { isMissingNumber, kindOf } from "./cells/words.ts";
import type { Cell } from "./grid.ts";

type Cells = readonly Cell[];

/** A column is judged by this many of its first cells that are not missing. */
const judgedCells = 60;

const kind = (cell: Cell | undefined): ReturnType<typeof kindOf> => kindOf(String(cell ?? ""));

/** For each cell of a row, whether the column below holds mostly numbers or dates. */
function measuredColumns(row: Cells, below: readonly Cells[]): boolean[] {
  const sample = below.slice(0, Math.max(5, 5000 / row.length));
  return row.map((_, column) => {
    const present: string[] = [];
    for (const cells of sample) {
      const cell = String(cells[column] ?? "");
      if (!isMissingNumber(cell) && present.push(cell) === judgedCells) break;
    }
    return present.length > 0 && 2 * present.filter((cell) => kind(cell) !== "word").length >= present.length;
  });
}

function recurs(row: Cells, column: number, below: readonly Cells[]): boolean {
  return below.some((cells) => cells[column] === row[column]);
}

/** Names that are numbers: 0, 1, 2 as pandas writes them, a run of years, or the classes of a square table. */
function namesAreNumbers(row: Cells, below: readonly Cells[]): boolean {
  const corner = kind(row[0]) !== "number";
  const names = row.slice(corner ? 1 : 0).map(String);
  const sides = new Set(below.map((cells) => String(cells[0])));
  if (corner && names.length > 1 && sides.size === below.length && names.length === sides.size) {
    if (names.every((name) => sides.has(name))) return true;
  }
  if (row[0] === "" && names[0] === "0" && below.every((cells, index) => String(cells[0]) === String(index)))
    return true;
  const start = Number(names[0]);
  if (names.length < 2 || !names.every((name, index) => name === String(start + index))) return false;
  const unlike = (cell: Cell): boolean =>
    kind(cell) === "number" && (start > 1800 ? !/^[12]\d{3}$/.test(String(cell)) : !/^-?\d+$/.test(String(cell)));
  const first = below.slice(0, 20);
  return (
    (start === 0 || start > 1800 || corner) &&
    names.every((_, index) => first.some((cells) => unlike(cells[index + Number(corner)] ?? "")))
  );
}

/** Whether a row names the columns of the rows below it; undefined if it could as well be data with a typing error. */
export function isHeader(row: Cells, below: readonly Cells[]): boolean | undefined {
  const measured = measuredColumns(row, below);
  const words = [...row.keys()].filter((column) => kind(row[column]) === "word");
  if (below.length === 0) return words.length > 0;
  const overNumbers = words.filter((column) => measured[column]).map((column) => String(row[column]));
  const numbers = row.filter((cell) => kind(cell) === "number").length;
  if (overNumbers.length > 0) {
    if (overNumbers.every(isMissingNumber)) return numbers === 0 && words.length > overNumbers.length;
    const mistyped = (cell: string): boolean =>
      cell.length < 40 && /^[-+<>]?\d[\d.,]*[a-z]?[\d.,]+$|^-?inf(inity)?$/i.test(cell);
    return overNumbers.every(mistyped) ? undefined : true;
  }
  if (words.length > 0 && words.every((column) => recurs(row, column, below))) {
    // Files joined end to end repeat the header, whose names differ from each other and occur nowhere else.
    const others = below.filter((cells) => words.some((column) => cells[column] !== row[column]));
    const seldom = 20 * (below.length - others.length) <= below.length;
    return numbers === 0 && words.length > 1 && seldom && !words.some((column) => recurs(row, column, others));
  }
  if (numbers === 0) return words.length > 0;
  return namesAreNumbers(row, below) || row.every((cell, column) => kind(cell) !== "number" || !measured[column]);
}

/** Whether a row can only be names: it has a word over every column of numbers, and nothing that recurs below. */
export function isSurelyNames(row: Cells, below: readonly Cells[]): boolean {
  const measured = measuredColumns(row, below);
  const named = (cell: Cell): boolean => kind(cell) === "word" && !isMissingNumber(String(cell));
  return (
    measured.includes(true) &&
    row.every((cell, column) => (measured[column] ? named(cell) : cell === "" || !recurs(row, column, below)))
  );
}

const unit = /^(?:[([].*[)\]]|[kcmµn]?(?:m|g|l|s|mol|pa|hz|v|w)(?:[23²³]|\/\w+)?|%|°[cf]?|min|h|years?|days?|units?)$/i;

/** Whether a row under the header gives the columns' units, such as (mm) or kg. */
export function isUnits(row: Cells, below: readonly Cells[]): boolean {
  const measured = measuredColumns(row, below);
  const filled = [...row.keys()].filter((column) => !/^-?$/.test(String(row[column])));
  const dashes = row.includes("-") && measured.includes(true);
  return (
    (dashes || filled.some((column) => measured[column])) && filled.every((column) => unit.test(String(row[column])))
  );
}
