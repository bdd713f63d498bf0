import type { Note } from "@densitas/schemas";
import { mergeEqualRows } from "../data/equal-rows.ts";
import { completeRows } from "../data/missing.ts";
import { type Sample, selectColumns, totalWeight, variablesOf } from "../data/sample.ts";
import { droppedColumnNotes } from "../data/training.ts";
import { DensitasError } from "../errors.ts";
import type { Vector } from "../numeric/matrix.ts";
import { checkSpread, summarizeMoments } from "../summaries/moments.ts";
import { counted } from "../wording.ts";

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

/** A copy in which equal rows are joined into one of their total weight, so that a search meets each tie once. */
export function distinctRows({ columns, weights, size }: Sample): Sample {
  const merged = mergeEqualRows({ columns, weights, size });
  return merged.size < size
    ? merged
    : { columns: columns.map((cells) => cells.slice()), weights: weights?.slice(), size };
}

/** The columns that count in distances. */
export function usedColumns(units: Vector): number[] {
  return units.flatMap((unit, index) => (unit > 0 ? [index] : []));
}
