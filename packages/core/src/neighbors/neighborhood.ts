import type { Note } from "@densitas/schemas";
import { completeRows } from "../data/missing.ts";
import { type Sample, selectColumns, selectRows, totalWeight, variablesOf } from "../data/sample.ts";
import { droppedColumnNotes } from "../data/training.ts";
import { DensitasError } from "../errors.ts";
import { CellTable } from "../histogram/cell-table.ts";
import type { Vector } from "../numeric/matrix.ts";
import { checkSpread, summarizeMoments } from "../summaries/moments.ts";
import { BLOCK_ROWS, type Scratch, STRIDE } from "../vector/scratch.ts";
import { counted } from "../wording.ts";
import { kdTree } from "./kd-tree.ts";
import type { Index, Points, Search } from "./points.ts";
import { fullScan } from "./scan.ts";

/** Options of an estimate from nearest neighbours. */
export interface NeighborsOptions {
  /** The weight of the neighbours; by default the rounded square root of the weight of all rows. */
  readonly k?: number;
  /** Whether each column is measured in its standard deviations, as it is by default. */
  readonly standardize?: boolean;
}

/** Rows, and what counts as near among them. */
export interface Neighborhood {
  readonly k: number;
  /** The unit of distance along each column; 0 for a column that is ignored. */
  readonly units: Vector;
  readonly sample: Sample;
}

/** Chooses k and the units from the rows, which may have missing cells. */
export function neighborhoodOf(sample: Sample, options: NeighborsOptions): Neighborhood & { notes: Note[] } {
  const { standardize = true } = options;
  const variables = variablesOf(sample.columns.length, sample.variables);
  const sds = variables.map((variable, index) => {
    const column = completeRows(selectColumns(sample, [index]));
    if (column.size === 0) return 0;
    const moments = summarizeMoments(column);
    checkSpread(moments, [variable]);
    return moments.min[0] === moments.max[0] ? 0 : Math.sqrt(moments.scatter[0][0] / moments.weight);
  });
  if (!sds.some((sd) => sd > 0)) {
    throw new DensitasError("constant-data", "every row is the same, so no distance tells them apart");
  }
  const weight = totalWeight(sample);
  // Weights that average below 1 are shares, not frequencies.
  const rows = Math.max(weight, sample.size);
  const { k = Math.round(Math.sqrt(rows)) * (weight / rows) } = options;
  if (k > weight * (1 + 1e-12)) {
    throw new DensitasError(
      "no-estimate",
      `k is ${k}, but there ${weight === 1 ? "is" : "are"} only ${counted(weight, "row")}`,
      { option: "k" },
    );
  }
  const units = standardize ? sds : sds.map(() => 1);
  return {
    k,
    units,
    sample,
    notes: droppedColumnNotes(
      variables.filter((_, index) => units[index] === 0),
      "constant",
    ),
  };
}

/** Refuses a neighbourhood whose parts do not fit together. */
export function checkNeighborhood({ k, units, sample }: Neighborhood): void {
  const { columns, weights, size } = sample;
  const shaped =
    size > 0 &&
    units.length === columns.length &&
    [...columns, weights ?? columns[0]].every(({ length }) => length === size);
  const positive =
    k > 0 &&
    units.every((unit) => unit === 0 || (unit > 0 && 1 / unit < Infinity)) &&
    (weights ?? []).every((weight) => weight > 0);
  if (shaped && positive && k <= totalWeight(sample) * (1 + 1e-9)) return;
  const message =
    "neighbours need columns of one length, a unit for each, weights above 0, and a k that the rows can reach";
  throw new DensitasError("invalid-parameter", message);
}

/** Joins equal rows into one of their total weight, so that a search meets each tie once. */
export function distinctRows(sample: Sample): Sample {
  const { columns, weights, size } = sample;
  const point = new Float64Array(columns.length);
  const key = new Int32Array(point.buffer);
  const table = new CellTable(key.length);
  const firsts = new Uint32Array(size);
  let count = 0;
  for (let row = 0; row < size; row++) {
    // Adding 0 turns −0 into 0.
    for (let column = 0; column < point.length; column++) point[column] = columns[column][row] + 0;
    if (table.add(key, weights ? weights[row] : 1) === count) firsts[count++] = row;
  }
  // The copy also keeps a model safe from later changes to the caller's arrays.
  const { columns: distinct } = selectRows({ columns, size }, firsts.subarray(0, count));
  return {
    columns: distinct,
    size: count,
    weights: weights || count < size ? new Float64Array(table.weights) : undefined,
  };
}

/** A tree while it prunes, which takes some 2ᵈ points for each neighbour; beyond that, a scan. */
export function indexOf(points: Points, k: number): Index {
  const dimension = points.scales.length;
  return dimension <= 3 || points.size > 2 ** dimension * 20 * (k + 10) ** 0.7 ? kdTree(points) : fullScan(points);
}

/** Gives a search, and a function that announces to it the rows of a block: these columns of them, and zeros up to `width`. */
export function blockSearch(
  scratch: Scratch,
  index: Index,
  used: readonly number[],
  width: number,
): { search: Search; announce(input: number, rows: number): void } {
  const search = index(scratch);
  let queries = new Float64Array(0);
  return {
    search,
    announce(input, rows) {
      if (queries.length < rows * width) queries = new Float64Array((rows === 1 ? 1 : BLOCK_ROWS) * width);
      const { numbers } = scratch;
      used.forEach((column, at) => {
        const first = (input + column * STRIDE) / 8;
        for (let row = 0; row < rows; row++) queries[row * width + at] = numbers[first + row];
      });
      search.prepare(queries, rows);
    },
  };
}

/** The columns that count in distances. */
export function usedColumns(units: Vector): number[] {
  return units.flatMap((unit, index) => (unit > 0 ? [index] : []));
}
