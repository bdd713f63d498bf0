// One small value rounded to 0 would rule out every family of positive values, as one rounded to 1 would the beta.
// So these are fitted to the cells of the rounding.
import type { Sample } from "@densitas/core";
import { exactTallyOf, gridStep, type Tally, tallySample, tiesMatter } from "@densitas/core/internal";
import type { EntryFor } from "../catalog/catalog.ts";
import { type Learned, numericRows } from "./fitted.ts";

/** The beta needs at least ten steps from end to end. */
const COARSEST_SHARE = 0.1;

/** Whether the model is a family whose support leaves out 0, or 0 and 1. */
export function hasOpenEnd({ family }: EntryFor<"density">): boolean {
  return family?.definition.support === "positive" || family?.definition.support === "unit";
}

/** The step to which some values were rounded, where their ties show it. */
export function roundingStep(data: Tally): number | undefined {
  return tiesMatter(data) ? gridStep(data) : undefined;
}

/** Each exact value as the cell around it. Censored rows stay as they are. */
function cellsOf(rows: Sample, step: number): Sample {
  const [lower] = rows.columns;
  const { upper = lower } = rows;
  const half = (row: number): number => (lower[row] === upper[row] ? step / 2 : 0);
  return {
    ...rows,
    columns: [lower.map((x, row) => (half(row) > 0 ? Math.max(0, x - half(row)) : x))],
    upper: upper.map((x, row) => x + half(row)),
  };
}

/** The rows with the cells that they were rounded from, where only that has put them on an open end of the family's support. */
export function withRoundedEnds(learned: Learned, entry: EntryFor<"density">): Learned | undefined {
  const rows = numericRows(learned);
  if (!rows || !hasOpenEnd(entry)) return undefined;
  const support = entry.family?.definition.support;
  const data = exactTallyOf(rows);
  const step = roundingStep(data);
  const [least, most] = [data.values[0], data.values[data.values.length - 1]];
  if (!step || least < 0) return undefined;
  // Shares of exactly 0 and 1 are common, so they count as rounded only where most values repeat.
  const rounded = most <= 1 && step <= COARSEST_SHARE && 2 * data.values.length <= data.total;
  if (support === "unit" ? !rounded || (least > 0 && most < 1) : least > 0) return undefined;
  const ends = [
    ...(least === 0 ? [`each 0 as a value below ${step / 2}`] : []),
    ...(support === "unit" && most === 1 ? [`each 1 as a value above ${1 - step / 2}`] : []),
  ];
  const message = `The values lie on steps of ${step}, so they were fitted as rounded, and ${ends.join(" and ")}.`;
  return {
    ...learned,
    cells: { ...cellsOf(rows.upper ? rows : tallySample(data), step), variables: learned.variables },
    notes: [...learned.notes, { code: "rounded-ends", message }],
  };
}
