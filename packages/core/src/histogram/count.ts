import type { Counts } from "@densitas/schemas";
import type { Sample } from "../data/sample.ts";
import { DensitasError } from "../errors.ts";
import { pick, range } from "../numeric/arrays.ts";
import type { Matrix, Vector } from "../numeric/matrix.ts";
import { type Scratch, STRIDE, withScratch } from "../vector/scratch.ts";
import { type Axis, NO_BIN } from "./axis.ts";
import { CellTable } from "./cell-table.ts";

/** The cells that hold rows, each as its bin along every column, and the weight in each. */
export interface Cells {
  readonly cells: Matrix;
  readonly counts: Vector;
}

/** Gives a function that finds the bins of a block's rows, and returns them row after row until its next call. */
export function binLocator(scratch: Scratch, axes: readonly Axis[]): (input: number, rows: number) => Int32Array {
  const edges = axes.map((axis) => scratch.store(axis.edges));
  const { length } = axes;
  let bins = new Int32Array(0);
  return (input, rows) => {
    const places = scratch.spare(1);
    if (bins.length < rows * length) bins = new Int32Array(rows * length);
    axes.forEach(({ ignored, count }, column) => {
      // An ignored column keeps bin 0.
      if (ignored) return;
      const own = new Int32Array(scratch.numbers.buffer, places, rows).fill(0);
      scratch.kernels.appendBins(input + column * STRIDE, rows, edges[column], count, places);
      for (let row = 0; row < rows; row++) bins[row * length + column] = own[row] - 1;
    });
    return bins;
  };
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

/** The cells of a full table of counts, in which each column has one more place, its first, for no bin. */
function heldCells(axes: readonly Axis[], table: Float64Array): Cells {
  const [cells, counts]: [number[][], number[]] = [[], []];
  for (let index = 0; index < table.length; index++) {
    if (table[index] === 0) continue;
    const cell = axes.map(() => 0);
    for (let column = axes.length - 1, rest = index; column >= 0; column--) {
      cell[column] = (rest % (axes[column].count + 1)) - 1;
      rest = Math.floor(rest / (axes[column].count + 1));
    }
    counts[cells.push(cell) - 1] = table[index];
  }
  return { cells, counts };
}

function cellCount(axes: readonly Axis[]): number {
  return axes.reduce((total, { count }) => total * (count + 1), 1);
}

/** The weight in every cell, where each column has one more place, its first, for no bin. */
export function countAllCells(axes: readonly Axis[], { columns, weights }: Sample): Float64Array {
  const size = cellCount(axes);
  return withScratch((scratch) => {
    const { kernels } = scratch;
    const [counts, places] = [scratch.reserve(size), scratch.block(1)];
    scratch.view(counts, size).fill(0);
    // Every value of an ignored column, missing or not, lies in its one bin.
    const edges = axes.map((axis) => scratch.store(axis.ignored ? [0, 1] : axis.edges));
    scratch.eachBlock(weights ? [...columns, weights] : columns, (block, rows) => {
      scratch.fill(places, rows / 2, 0);
      axes.forEach(({ ignored, count }, column) => {
        if (ignored) scratch.fill(block + column * STRIDE, rows, 0);
        kernels.appendBins(block + column * STRIDE, rows, edges[column], count, places);
      });
      kernels.countPlaces(places, rows, weights ? block + axes.length * STRIDE : 0, counts);
    });
    return scratch.view(counts, size).slice();
  });
}

/** Counts rows by cell. Where cells are very many, or far outnumber rows, memory goes only to those that hold any. */
export function countCells(axes: readonly Axis[], sample: Sample): Cells {
  const { columns, weights, size } = sample;
  if (cellCount(axes) <= Math.min(4 * size + 1024, 2 ** 22)) return heldCells(axes, countAllCells(axes, sample));
  const table = new CellTable(axes.length);
  withScratch((scratch) => {
    const locate = binLocator(scratch, axes);
    scratch.eachBlock(columns, (block, rows, start) => {
      const bins = locate(block, rows);
      for (let row = 0; row < rows; row++) table.add(bins, row * axes.length, weights ? weights[start + row] : 1);
    });
  });
  return cellsOf(table);
}

/** The counts over these columns alone. */
export function projectCells({ cells, counts }: Cells, kept: readonly number[]): Cells {
  const table = new CellTable(kept.length);
  const key = new Int32Array(kept.length);
  cells.forEach((cell, index) => {
    for (let at = 0; at < key.length; at++) key[at] = cell[kept[at]];
    table.add(key, 0, counts[index]);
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
