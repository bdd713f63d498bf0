import type { Sample } from "@densitas/core";
import { toColumn, unlessRefused } from "@densitas/core/internal";
import type { Settings, Skipped } from "@densitas/schemas";
import { findModel } from "../catalog/catalog.ts";
import type { JobContext } from "../context.ts";
import { type Candidate, fitCandidate } from "./candidates.ts";
import type { Learned } from "./fitted.ts";

/**
 * One small value rounded to 0 rules out every family of positive values, and leaves the field to a mixture.
 * These are those families, fitted with each zero as a value below half a step; each carries the rows so read.
 */
export function roundedZeroCandidates(
  learned: Learned & { readonly sample: Sample },
  step: number,
  skipped: readonly Skipped[],
  given: Settings,
  { catalog }: JobContext,
): (Candidate & Learned)[] {
  const upper = toColumn(learned.sample.columns[0].map((value) => value || step / 2));
  const message = `The values lie on steps of ${step}, so each 0 was taken as a value below ${step / 2}, rounded down.`;
  const notes = [...learned.notes, { code: "rounded-zeros", message }];
  const censored = { ...learned, sample: { ...learned.sample, upper }, notes };
  return skipped.flatMap(({ model, code }) => {
    if (code !== "outside-support") return [];
    const settings = { ...given, model };
    const entry = findModel(catalog, settings, "density");
    if (entry.family?.definition.support !== "positive") return [];
    return unlessRefused(() => ({ ...censored, ...fitCandidate(entry, settings, censored) })) ?? [];
  });
}
