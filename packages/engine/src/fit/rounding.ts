import type { Family, Sample } from "@densitas/core";
import { exactTallyOf, gridStep, sum, tallyOf } from "@densitas/core/internal";
import type { FitReport } from "@densitas/schemas";
import { numericRows } from "./fitted.ts";
import type { FitStep } from "./report.ts";
import { roundingStep } from "./rounded-ends.ts";

/** An extreme value that comes this often is there by rounding, not by chance. */
const HEAP = 5;

type Interval = [number, number];

/** Widens the intervals of these ends of the support by half a step, and those of the quantiles by what that moves them. */
function withHiddenEnds(report: FitReport, family: Family, ends: readonly string[], step: number): FitReport {
  const { parameters } = family.definition;
  const params = report.params as Record<string, number>;
  const wider = (name: string, [low, high]: readonly number[]): Interval =>
    ends.includes(name)
      ? [Math.max(parameters[name].range === "real" ? -Infinity : 0, low - step / 2), high + step / 2]
      : [low, high];
  const inward = (name: string): number => params[name] + (parameters[name].end === "lower" ? step : -step) / 2;
  const slack = (p: number): number =>
    sum(
      ends.map((name) =>
        Math.abs(family({ ...params, [name]: inward(name) }).quantile(p) - family(params).quantile(p)),
      ),
    );
  const { intervals = {}, quantiles, bayes } = report;
  return {
    ...report,
    intervals: Object.fromEntries(Object.entries(intervals).map(([name, interval]) => [name, wider(name, interval)])),
    quantiles: quantiles?.map(({ interval, ...quantile }) => ({
      ...quantile,
      interval: interval && [interval[0] - slack(quantile.p), interval[1] + slack(quantile.p)],
    })),
    bayes: bayes && {
      ...bayes,
      estimates: bayes.estimates.map((estimate) => ({
        ...estimate,
        interval: wider(estimate.name, estimate.interval),
      })),
    },
  };
}

/**
 * Says where rounding is coarse enough to matter beside the intervals, and widens those that rest on the ends of the
 * support, which rounding hides by half a step.
 */
export const addRounding: FitStep = (report, fitted) => {
  const { family } = fitted.entry;
  const rows = numericRows(fitted);
  const { quantile, discrete } = fitted.fit.model;
  const { intervals } = report;
  if (!family || !rows || fitted.cells || discrete || !quantile || !intervals) return report;
  const { upper } = rows;
  const data = exactTallyOf(rows);
  const step = roundingStep(data);
  if (!step) return report;
  const ends = Object.entries(family.definition.parameters).flatMap(([name, { end }]) =>
    end && intervals[name] && (data.weights.at(end === "lower" ? 0 : -1) ?? 0) >= HEAP ? [name] : [],
  );
  const widened = ends.length > 0;
  const spread = (quantile(0.84) - quantile(0.16)) / 2;
  // Rounding adds step² / 12 to a variance, whose standard error is √(2 / n) of it. Lifetimes are often rounded one way,
  // which their test of fit lets pass: that moves a mean by half a step, against two standard errors.
  const matters = upper
    ? step / 2 > (2 * spread) / Math.sqrt(fitted.n)
    : (step / spread) ** 2 / 12 >= Math.sqrt(2 / fitted.n);
  if (!widened && !matters) return report;
  const message =
    `The values lie on steps of ${step}. If they were rounded${upper ? " up or down" : ""}, that shifts the estimates by more than chance does` +
    `${widened ? ", and the intervals of the ends and the quantiles allow for it" : ""}; give each row's range with --upper for an exact fit.`;
  const noted = { ...report, notes: [...report.notes, { code: "coarse-rounding", message }] };
  return widened ? withHiddenEnds(noted, family, ends, step) : noted;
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
