// What no schema can say: that the parts of a model file agree with one another.
import { DensitasError, type Summary } from "@densitas/core";
import { asCounts, asIncomplete, asLogs, isEmpty, MAX_DIMENSION, sum } from "@densitas/core/internal";
import type { ModelFile } from "@densitas/schemas";

/** How far two sums of the same weights may differ. */
const ROUNDING = 1 + 1e-6;

function demand(condition: unknown, fault: string): void {
  if (!condition) throw new DensitasError("invalid-model", fault);
}

function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, at) => item === b[at]);
}

/** Checks the sizes within a summary, and gives the weight of its rows: of those of its fullest part. */
function weightOf(summary: Summary): number {
  if (summary.kind === "logs") return asLogs(summary).weight;
  if (summary.kind === "counts") return sum(asCounts(summary).weights);
  if (summary.kind === "parts") {
    const { parts } = summary;
    demand(new Set(parts.map(({ name }) => name)).size === parts.length, "its statistics have a part twice");
    return parts.reduce((most, part) => Math.max(most, weightOf(part.summary)), 0);
  }
  const own = asIncomplete(summary);
  if (own.kind === "moments") return own.weight;
  return sum([...own.groups.map(({ moments }) => moments), ...own.rows].map(({ weight }) => weight));
}

/** The statistics must be those of the rows and classes that the file speaks of. */
export function checkStatistics(file: ModelFile): void {
  const mismatch = "its statistics are not those of its rows";
  if (file.type === "density") {
    const { summary, n = 0 } = file.training ?? {};
    if (summary) demand(!isEmpty(summary) && weightOf(summary) <= n * ROUNDING, mismatch);
    return;
  }
  const { summaries, n = 0 } = file.training ?? {};
  if (!summaries) return;
  const total = sum(summaries.map(({ weight }) => weight));
  const labels = summaries.map(({ label }) => label);
  demand(sameItems(labels.sort(), file.classifier.classes.toSorted()), "its statistics are not those of its classes");
  demand(total <= n * ROUNDING && n <= total * ROUNDING, mismatch);
  for (const { summary, weight } of summaries) demand(weightOf(summary) <= weight * ROUNDING, mismatch);
}

/** The named columns must be those of the model, which has this many. */
export function checkVariables(file: ModelFile, dimension: number): void {
  demand(dimension >= 1 && dimension <= MAX_DIMENSION, `it has ${dimension} columns, not 1 to ${MAX_DIMENSION}`);
  const { variables } = file;
  if (!variables) return;
  demand(variables.length === dimension, `it names ${variables.length} columns for a model of ${dimension}`);
  const [{ categories }] = variables;
  const values =
    file.type === "density" && file.density.kind === "categorical" ? (file.density.values as unknown[]) : [];
  // Values that are numbers are the codes of the categories.
  if (categories && values.some((value) => typeof value === "string"))
    demand(sameItems(categories, values), "its categories are not those of its column");
}

/** Whether JSON keeps every number in a value: it turns NaN and the infinities into null. */
export function survivesJson(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null) return true;
  return (Array.isArray(value) ? value : Object.values(value)).every(survivesJson);
}
