import { DensitasError } from "@densitas/core";
import { listed, quoted } from "@densitas/core/internal";
import type { Table } from "@densitas/schemas";

/** The columns that the user named, each once. */
export function namedColumns(table: Table, names: readonly string[], option: string): number[] {
  const indices = names.map((name) => table.find(name));
  const twice = indices.find((index, at) => indices.indexOf(index) < at);
  if (twice === undefined) return indices;
  throw new DensitasError("invalid-option", `--${option} names ${quoted(table.columns[twice].name)} twice`, { option });
}

/** Without `--column`: the only numeric column, or the only column, that has no other role. */
export function onlyColumn(table: Table, taken: readonly (number | undefined)[]): number {
  const free = table.columns
    .map((column, index) => ({ ...column, index }))
    .filter(({ index, type }) => !taken.includes(index) && type !== "empty");
  const numeric = free.filter(({ type }) => type === "number");
  const choices = numeric.length > 0 ? numeric : free;
  if (choices.length === 1) return choices[0].index;
  if (choices.length === 0) throw new DensitasError("no-rows", "there are no values to fit");
  const message = `choose what to fit with --column: ${listed(
    choices.map(({ name }) => quoted(name)),
    20,
  )}`;
  throw new DensitasError("invalid-option", message, { option: "columns" });
}
