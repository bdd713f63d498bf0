import { bernoulli, type Sample, type Uncertainty, uncertainty } from "@densitas/core";
import {
  curveQuantile,
  orderInterval,
  sampleCdf,
  sampleUncertainty,
  summaryUncertainty,
  tallyOf,
  thinnedInRuns,
} from "@densitas/core/internal";
import type { FitReport } from "@densitas/schemas";
import { type Fitted, fittedRows, fixedValues, numericRows } from "./fitted.ts";
import type { FitStep } from "./report.ts";

/** A categorical model of more values gets no intervals. */
const MOST_CATEGORIES = 100;

function uncertaintyOf(fitted: Fitted): Uncertainty | undefined {
  const { settings, fit, summary, n } = fitted;
  const { family } = fitted.entry;
  if (!family || fit.parameterCount === 0) return undefined;
  const [params, fix] = [fit.model.params as Record<string, number>, fixedValues(settings)];
  // The summary is of all the rows, where the sample may be of some.
  if (summary) return summaryUncertainty(family, params, summary, n, fix);
  const rows = fittedRows(fitted);
  return rows && sampleUncertainty(family, params, rows, fix);
}

/** Without a family there is no likelihood to profile, so the intervals come from the ordered values. */
function withOrderIntervals(report: FitReport, sample: Sample): FitReport {
  if (!report.quantiles) return report;
  const message = "The intervals of the quantiles come from the ordered values and assume no model.";
  const notes = [...report.notes, { code: "order-intervals", message }];
  const quantiles = report.quantiles.map((quantile) => {
    const { p, value } = quantile;
    const [low, high] = orderInterval(tallyOf(sample), p, report.level);
    if (value < low || value > high) {
      const doubt = `The ordered values put the quantile at ${p} from ${low} to ${high}. The model's estimate lies outside that, so doubt it; the interval is widened to hold it.`;
      notes.push({ code: "doubtful-quantile", message: doubt });
    }
    return { ...quantile, interval: [Math.min(low, value), Math.max(high, value)] as [number, number] };
  });
  return { ...report, quantiles, notes };
}

/** Each category against all the others is a Bernoulli outcome. */
function withShareIntervals(report: FitReport): FitReport {
  const shares = Object.entries(report.params.probabilities as Record<string, number>);
  if (shares.length > MOST_CATEGORIES) return report;
  const intervals = shares.map(([name, share]) => {
    const sure = uncertainty(bernoulli, [1, 0], { weights: [share * report.n, (1 - share) * report.n] });
    return [name, sure.intervals(report.level).p];
  });
  return { ...report, intervals: Object.fromEntries(intervals) };
}

/** Adds the standard errors and the intervals of a maximum-likelihood fit. */
export const addIntervals: FitStep = (report, fitted, { level }) => {
  if (fitted.settings.method === "bayes") return report;
  if (fitted.entry.name === "categorical") return withShareIntervals(report);
  const rows = numericRows(fitted);
  if (!fitted.entry.family) return rows && !rows.upper ? withOrderIntervals(report, rows) : report;
  const sure = uncertaintyOf(fitted);
  if (!sure) return report;
  return {
    ...report,
    standardErrors: sure.standardErrors() as FitReport["standardErrors"],
    intervals: sure.intervals(level) as FitReport["intervals"],
    quantiles: report.quantiles?.map((quantile) => ({
      ...quantile,
      interval: sure.quantileInterval(quantile.p, level),
    })),
  };
};

/** Puts the data's own quantile beside each of the model's, where it is one value and at least one row lies beyond it. */
export const addObservedQuantiles: FitStep = (report, fitted) => {
  const rows = numericRows(fitted);
  if (!rows || !report.quantiles || fitted.sampled) return report;
  const curve = sampleCdf(rows.upper ? thinnedInRuns(rows) : rows, 1e-6);
  const quantiles = report.quantiles.map((quantile) => {
    const observed = curveQuantile(curve, quantile.p);
    const exact = observed === curveQuantile({ ...curve, upper: curve.lower }, quantile.p);
    const reached = exact && fitted.n * Math.min(quantile.p, 1 - quantile.p) > 0.999;
    return reached ? { ...quantile, observed } : quantile;
  });
  return { ...report, quantiles };
};
