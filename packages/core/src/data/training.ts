import type { Note, Variable } from "@densitas/schemas";
import { DensitasError } from "../errors.ts";
import { checkNames } from "../options.ts";
import { counted, listed, quoted } from "../wording.ts";
import { type Cells, type Data, toColumn, toSample } from "./convert.ts";
import { allWithin } from "./missing.ts";
import { errorAt, rowsWhere, type Sample } from "./sample.ts";

/** The most columns that a model may have; a covariance grows as their square. */
export const MAX_DIMENSION = 2000;

/** What is known about the rows besides their values. */
export interface FitOptions {
  /** Frequencies: weight 2 equals a repeated row. */
  readonly weights?: Cells;
  /** True or 1 where the true value lies above the one given. A row whose flag is null or NaN is skipped. */
  readonly censored?: ArrayLike<boolean | number | null | undefined>;
  /** Each value lies between the one given and this. A missing or infinite end is open. */
  readonly upper?: Cells;
}

/** Refuses a list that has not one item for each row. */
export function checkLength(name: string, values: ArrayLike<unknown>, size: number): void {
  if (values?.length === size) return;
  throw new DensitasError(
    "shape-mismatch",
    `${name} has ${counted(values?.length ?? 0, "value")} for ${counted(size, "row")}`,
  );
}

/** 1 for a censored row, 0 for an exact one or one without a flag, and NaN where the flag is null or NaN. */
function flagAt(flags: ArrayLike<unknown>, sample: Sample, row: number): number {
  const given = flags[row] === null ? Number.NaN : (flags[row] ?? false);
  const flag = typeof given === "boolean" ? Number(given) : given;
  if (flag === 0 || flag === 1 || Number.isNaN(flag)) return flag as number;
  throw errorAt(
    sample,
    row,
    undefined,
    "not-a-number",
    `censored takes true, false, 1 or 0, not ${JSON.stringify(given)}`,
  );
}

function withCensoring(sample: Sample, { censored, upper: ends }: FitOptions): Sample {
  if (!censored && !ends) return sample;
  if (censored && ends) throw new DensitasError("invalid-option", "give either censored or upper, not both");
  if (sample.columns.length !== 1) throw new DensitasError("unsupported", "censoring applies to one column only");
  checkLength(ends ? "upper" : "censored", ends ?? censored ?? [], sample.size);
  const [values] = sample.columns;
  const given = ends && toColumn(ends);
  const [lower, upper] = [new Float64Array(sample.size), new Float64Array(sample.size)];
  let exact = true;
  for (let row = 0; row < sample.size; row++) {
    const flag = censored ? flagAt(censored, sample, row) : 0;
    // A row without its flag is a row without a value.
    const value = Number.isNaN(flag) ? flag : values[row];
    const end = given ? given[row] : flag ? Infinity : value;
    const from = Number.isNaN(value) ? -Infinity : value;
    const to = Number.isNaN(end) ? Infinity : end;
    if (from > to || from === Infinity || to === -Infinity) {
      throw errorAt(sample, row, 0, "out-of-range", `no number lies from ${from} up to ${to}`);
    }
    exact &&= from === to || (from === -Infinity && to === Infinity);
    lower[row] = from;
    upper[row] = to;
  }
  return exact
    ? { ...sample, columns: [lower.map((value) => (value === -Infinity ? Number.NaN : value))] }
    : { ...sample, columns: [lower], upper };
}

/** Converts the data of a fit, with its weights and censoring. */
export function trainingSample(data: Data, options: FitOptions = {}): Sample {
  checkNames("a fit", options, ["weights", "censored", "upper"]);
  const sample = withCensoring(toSample(data), options);
  if (sample.columns.length > MAX_DIMENSION) {
    throw new DensitasError(
      "limit-exceeded",
      `${counted(sample.columns.length, "column")} are more than the limit of ${MAX_DIMENSION}`,
    );
  }
  if (sample.columns.length === 0) throw new DensitasError("no-usable-column", "the data has no columns");
  if (!options.weights) return sample;
  checkLength("weights", options.weights, sample.size);
  return { ...sample, weights: toColumn(options.weights) };
}

/** Checks the weights. Where some are 0, gives the other rows: the rest must count for nothing at all. */
export function weightedRows(sample: Sample): Uint32Array | undefined {
  const { weights } = sample;
  if (!weights || allWithin(weights, Number.MIN_VALUE, Infinity)) return undefined;
  const row = weights.findIndex((weight) => !(weight >= 0 && weight < Infinity));
  if (row < 0) return rowsWhere(sample.size, (at) => weights[at] > 0);
  const message = Number.isNaN(weights[row])
    ? "the weight is missing"
    : `the weight is ${weights[row]}, but must be finite and at least 0`;
  throw errorAt(sample, row, undefined, "invalid-weight", message);
}

/** Says how many rows were left out for a missing cell, if any were. */
export function skippedRowsNotes(count: number, cause = "a missing value"): Note[] {
  return count > 0 ? [{ code: "skipped-rows", message: `Skipped ${counted(count, "row")} with ${cause}.` }] : [];
}

/** The error for a fit that has nothing to go on. */
export function noRowsError(skipped = 0): DensitasError {
  const cause = skipped > 0 ? `: every row has a missing value` : "";
  return new DensitasError("no-rows", `there are no rows to use${cause}`);
}

/** The error for a table in which every column is constant or empty. */
export function noUsableColumnError(): DensitasError {
  return new DensitasError("no-usable-column", "no column varies, so nothing tells the classes apart");
}

/** Says which columns a model leaves out, and why. */
export function droppedColumnNotes(dropped: readonly Variable[], cause: "constant" | "redundant"): Note[] {
  if (dropped.length === 0) return [];
  const names = listed(dropped.map(({ name }) => quoted(name)));
  const reason =
    cause === "constant" ? "empty, or the same value in every row" : "a linear combination of earlier columns";
  return [
    { code: `${cause}-column`, message: `Left out ${dropped.length > 1 ? "columns" : "column"} ${names}: ${reason}.` },
  ];
}

/** Says that a model gives away its data. */
export const HOLDS_ROWS: Note = {
  code: "holds-rows",
  message: "This model contains its training rows, and so does any file that it is saved to.",
};
