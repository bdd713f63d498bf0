import { type Tally, unlessRefused } from "@densitas/core/internal";
import type { Settings, Skipped } from "@densitas/schemas";
import { findModel } from "../catalog/catalog.ts";
import type { JobContext } from "../context.ts";
import { type Candidate, fitCandidate } from "./candidates.ts";
import type { Learned } from "./fitted.ts";

/**
 * One small value rounded to 0 rules out every family of positive values.
 * These are those families, fitted to the cells that the values were rounded from; each carries the rows so read.
 */
export function roundedZeroCandidates(
  learned: Learned,
  { values, weights }: Tally,
  step: number,
  skipped: readonly Skipped[],
  given: Settings,
  { catalog }: JobContext,
): (Candidate & Learned)[] {
  const [lower, upper] = [values.map((x) => Math.max(0, x - step / 2)), values.map((x) => x + step / 2)];
  const sample = { columns: [lower], upper, weights, size: values.length, variables: learned.variables };
  const message = `The values lie on steps of ${step}, so they were fitted as rounded, and each 0 as a value below ${step / 2}.`;
  const notes = [...learned.notes, { code: "rounded-zeros", message }];
  const censored = { ...learned, sample, notes };
  return skipped.flatMap(({ model, code }) => {
    if (code !== "outside-support") return [];
    const settings = { ...given, model };
    const entry = findModel(catalog, settings, "density");
    if (entry.family?.definition.support !== "positive") return [];
    return unlessRefused(() => ({ ...censored, ...fitCandidate(entry, settings, censored) })) ?? [];
  });
}
