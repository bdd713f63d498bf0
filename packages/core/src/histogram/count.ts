import type { Counts } from "@densitas/schemas";
import type { Sample } from "../data/sample.ts";
import { DensitasError } from "../errors.ts";
import { pick, range } from "../numeric/arrays.ts";
import type { Matrix, Vector } from "../numeric/matrix.ts";
import { type Axis, NO_BIN } from "./axis.ts";
import { CellTable } from "./cell-table.ts";

/** The cells that hold rows, each as its bin along every column, and the weight in each. */
export interface Cells {
  readonly cells: Matrix;
  readonly counts: Vector;
}

/** The weight of the values outside the edges, and then of those in each bin. */
export function countBins(axis: Axis, values: Float64Array, weights?: Float64Array): Float64Array {
  const counts = new Float64Array(axis.count + 1);
  if (weights) for (let row = 0; row < values.length; row++) counts[axis.locate(values[row]) + 1] += weights[row];
  else for (let row = 0; row < values.length; row++) counts[axis.locate(values[row]) + 1]++;
  return counts;
}

/** In the order of their bins, so that the result does not depend on that of the rows. */
function sorted({ cells, counts }: Cells): Cells {
  const order = range(cells.length).sort((a, b) => {
    const [first, second] = [cells[a], cells[b]];
    let at = 0;
    while (at < first.length - 1 && first[at] === second[at]) at++;
    return first[at] - second[at];
  });
  return { cells: pick(cells, order), counts: pick(counts, order) };
}

function cellsOf(table: CellTable): Cells {
  return sorted({ cells: table.weights.map((_, index) => table.key(index)), counts: table.weights });
}

/** Counts rows by cell. Memory goes to the cells that hold rows alone. */
export function countCells(axes: readonly Axis[], { columns, weights, size }: Sample): Cells {
  if (axes.length === 1) {
    const counts = [...countBins(axes[0], columns[0], weights)];
    const held = range(counts.length).filter((index) => counts[index] > 0);
    return { cells: held.map((index) => [index - 1]), counts: pick(counts, held) };
  }
  const table = new CellTable(axes.length);
  const key = new Int32Array(axes.length);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < key.length; column++) key[column] = axes[column].locate(columns[column][row]);
    table.add(key, weights ? weights[row] : 1);
  }
  return cellsOf(table);
}

/** The counts over these columns alone. */
export function projectCells({ cells, counts }: Cells, kept: readonly number[]): Cells {
  const table = new CellTable(kept.length);
  const key = new Int32Array(kept.length);
  cells.forEach((cell, index) => {
    for (let at = 0; at < key.length; at++) key[at] = cell[kept[at]];
    table.add(key, counts[index]);
  });
  return cellsOf(table);
}

/** The cells that have a bin along every column. */
export function wholeCells({ cells, counts }: Cells): Cells {
  const whole = range(cells.length).filter((index) => !cells[index].includes(NO_BIN));
  return { cells: pick(cells, whole), counts: pick(counts, whole) };
}

/** Refuses cells that are not those of these axes, or hold no weight. `lowest` is the lowest bin allowed. */
export function checkCells(axes: readonly Axis[], { cells, counts }: Cells, lowest: number): void {
  const isBin = (bin: number, column: number): boolean =>
    Number.isInteger(bin) && bin >= lowest && bin < axes[column].count;
  const fit = cells.every((cell) => cell.length === axes.length && cell.every(isBin));
  if (fit && cells.length === counts.length && cells.length > 0 && counts.every((count) => count > 0)) return;
  throw new DensitasError(
    "invalid-parameter",
    "each cell of a histogram needs a bin for each column and a count above 0",
  );
}

/** The counts as statistics that merge. */
export function toSummary({ cells, counts }: Cells): Counts {
  return { kind: "counts", values: cells.map((cell) => cell.join()), weights: counts };
}

/** The reverse of `toSummary`. */
export function fromSummary({ values, weights }: Counts): Cells {
  return sorted({ cells: values.map((value) => String(value).split(",").map(Number)), counts: weights });
}
