import type { Sample } from "@densitas/core";
import { filterRows, gridStep, tallyOf, tiesMatter } from "@densitas/core/internal";
import { numericRows } from "./fitted.ts";
import type { FitStep } from "./report.ts";

/** An extreme value that comes this often is there by rounding, not by chance. */
const HEAP = 5;

/**
 * Says where rounding is coarse enough to matter beside the intervals, and widens those of the ends of the support,
 * which rounding hides by half a step.
 */
export const addRounding: FitStep = (report, fitted) => {
  const { family } = fitted.entry;
  const rows = numericRows(fitted);
  const { quantile, discrete } = fitted.fit.model;
  if (!family || !rows || fitted.cells || discrete || !quantile || !report.intervals) return report;
  const { upper } = rows;
  const data = tallyOf(upper ? filterRows(rows, (row) => rows.columns[0][row] === upper[row]) : rows);
  const step = tiesMatter(data) ? gridStep(data) : undefined;
  if (!step) return report;
  const intervals = { ...report.intervals };
  let widened = false;
  for (const [name, { end, range }] of Object.entries(family.definition.parameters)) {
    if (!end || !intervals[name] || (data.weights.at(end === "lower" ? 0 : -1) ?? 0) < HEAP) continue;
    const [low, high] = intervals[name];
    intervals[name] = [Math.max(range === "real" ? -Infinity : 0, low - step / 2), high + step / 2];
    widened = true;
  }
  const spread = (quantile(0.84) - quantile(0.16)) / 2;
  // Rounding adds step² / 12 to a variance, whose standard error is √(2 / n) of it. Lifetimes are often rounded one way,
  // which their test of fit lets pass: that moves a mean by half a step, against two standard errors.
  const matters = upper
    ? step / 2 > (2 * spread) / Math.sqrt(fitted.n)
    : (step / spread) ** 2 / 12 >= Math.sqrt(2 / fitted.n);
  if (!widened && !matters) return report;
  const message =
    `The values lie on steps of ${step}. If they were rounded${upper ? " up or down" : ""}, that shifts the estimates by more than chance does` +
    `${widened ? ", and the intervals of the ends allow for it" : ""}; give each row's range with --upper for an exact fit.`;
  return { ...report, intervals, notes: [...report.notes, { code: "coarse-rounding", message }] };
};

/** The middles of the rows' cells if they were rounded up, and if down, each with what to say where it fits better. */
export function oneWayReadings(sample: Sample): { rows: Sample; message: string }[] {
  const step = gridStep(tallyOf(sample));
  if (!step) return [];
  return [
    { way: "up", shift: -step / 2, range: `x − ${step} to x` },
    { way: "down", shift: step / 2, range: `x to x + ${step}` },
  ].map(({ way, shift, range }) => ({
    rows: { ...sample, columns: [sample.columns[0].map((x) => x + shift)] },
    message:
      `The model fits better if the values were rounded ${way} to steps of ${step}, not to the nearest step. ` +
      `If they were, give each row's range, ${range}, with --column and --upper.`,
  }));
}
