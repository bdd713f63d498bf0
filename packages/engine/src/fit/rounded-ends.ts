// One small value rounded to 0 would rule out every family of positive values, so these are fitted to the cells of the rounding.
import { gridStep, tallyOf, tiesMatter } from "@densitas/core/internal";
import type { EntryFor } from "../catalog/catalog.ts";
import { type Learned, numericRows } from "./fitted.ts";

/** Whether the model is a family that takes only values above 0. */
export function needsPositive({ family }: EntryFor<"density">): boolean {
  return family?.definition.support === "positive";
}

/** The rows with the cells that they were rounded from. Undefined unless they start at 0 and their ties show rounding. */
export function withRoundedZeros(learned: Learned): Learned | undefined {
  const rows = numericRows(learned);
  if (!rows || rows.upper) return undefined;
  const data = tallyOf(rows);
  const { values, weights } = data;
  const step = values[0] === 0 && tiesMatter(data) ? gridStep(data) : undefined;
  if (!step) return undefined;
  const [lower, upper] = [values.map((x) => Math.max(0, x - step / 2)), values.map((x) => x + step / 2)];
  const message = `The values lie on steps of ${step}, so they were fitted as rounded, and each 0 as a value below ${step / 2}.`;
  return {
    ...learned,
    cells: { columns: [lower], upper, weights, size: values.length, variables: learned.variables },
    notes: [...learned.notes, { code: "rounded-zeros", message }],
  };
}
