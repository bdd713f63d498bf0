import { DensitasError, type Note } from "@densitas/core";
import { listed, quoted } from "@densitas/core/internal";
import type { Job, Table } from "@densitas/schemas";
import { namedColumns } from "../fit/columns.ts";
import { learningSource, type Source } from "../tables/read-rows.ts";

/** The columns to train on: those named, or every usable one that has no other role. */
export async function chooseFeatures(
  table: Table,
  job: Job<"train">,
  taken: readonly (number | undefined)[],
): Promise<{ sources: Source[]; notes: Note[] }> {
  if (job.features) {
    const indices = namedColumns(table, job.features, "features");
    const both = indices.find((index) => taken.includes(index));
    if (both !== undefined) {
      const message = `${quoted(table.columns[both].name)} is the label or the weights, so it cannot be a feature`;
      throw new DensitasError("invalid-option", message, { option: "features" });
    }
    return { sources: indices.map((index) => learningSource(table, index)), notes: [] };
  }
  const free = table.columns
    .map((column, index) => ({ ...column, index }))
    .filter(({ index }) => !taken.includes(index));
  const usable = free.filter(({ type }) => type === "number" || type === "category");
  if (usable.length === 0)
    throw new DensitasError("no-usable-column", "no column besides the label holds numbers or categories");
  const others = free.filter((column) => !usable.includes(column)).map(({ name }) => quoted(name));
  return {
    sources: usable.map(({ index }) => learningSource(table, index)),
    notes:
      others.length > 0
        ? [{ code: "unused-column", message: `Left out ${listed(others)}: neither numbers nor categories.` }]
        : [],
  };
}
