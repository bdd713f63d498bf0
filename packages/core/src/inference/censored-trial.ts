// The test of censored rows: the largest gap between their own curve and the model's.
import { type Sample, totalWeight } from "../data/sample.ts";
import { exactTallyOf, sortedTally, tallyQuantiles } from "../data/tally.ts";
import { median } from "../numeric/median.ts";
import { randomSource } from "../numeric/random.ts";
import { type Testable, tiesMatter } from "./cells.ts";
import { largestGap } from "./distances.ts";
import { censoredMethod, sampleCdf } from "./empirical.ts";
import { asCells, curveGaps, refitted, resampled } from "./rounds.ts";
import { thinnedInRuns } from "./thin.ts";
import type { Subject, Trial } from "./trial.ts";

/** The most distinct censored rows that a round refits. */
const MOST_CENSORED = 400;

/** One way to read rows that may have been rounded, and the model that is fitted to them so. */
interface Reading {
  /** With each value at the middle of its cell. */
  readonly rows: Sample;
  /** The width of the cells; 0 takes the values as exact. */
  readonly step: number;
  readonly model: Testable;
}

function mapEnds(sample: Sample, change: (end: number) => number): Sample {
  return { ...sample, columns: [sample.columns[0].map(change)], upper: sample.upper?.map(change) };
}

/** Ends that were computed, as 0.1 + 0.05 and 0.2 − 0.05, must meet: the curve would pile its mass on their overlap. */
function withMeetingEnds(sample: Sample): Sample {
  return censoredMethod(sample) === "kaplan-meier" ? sample : mapEnds(sample, (end) => Number(end.toPrecision(14)));
}

/** The usual gap between the values that are not censored, where ties show that they were rounded; otherwise 0. */
function roundingStep(sample: Sample): number {
  const data = exactTallyOf(sample);
  if (!tiesMatter(data) || data.values.length < 2) return 0;
  const gaps = data.values.subarray(1).map((value, at) => value - data.values[at]);
  return median(
    gaps,
    gaps.map((_, at) => Math.min(data.weights[at], data.weights[at + 1])),
  );
}

/**
 * Where a censored curve is known: on both sides of its steps, or halfway between them where values are rounded, and
 * without the far end where few rows remain in view.
 */
function comparedPoints(sample: Sample, rounded: boolean): number[] {
  const { lower, upper } = sampleCdf(sample, 1e-4);
  const finite = sample.columns[0].map((low, row) => (low > -Infinity ? low : (sample.upper?.[row] ?? low)));
  const [reach] = tallyQuantiles(sortedTally(finite, sample.weights), [0.95]);
  const before = lower.map((x, step) => (x === upper[step] ? x - Math.max(Math.abs(x) * Number.EPSILON, 1e-300) : x));
  // A test that stops on a rounded value leaves no room after it.
  const between = lower
    .subarray(1)
    .map((x, step) => x / 2 + upper[step] / 2)
    .filter((x, step) => x > lower[step]);
  const all = (rounded ? [...between] : [...before, ...upper]).filter((x) => Number.isFinite(x) && x <= reach);
  return all.length > 0 ? all : [reach];
}

/** Lifetimes as they are given, and as rounded up, to the nearest step, or down: the data does not say which they are. */
function readings({ estimator, model }: Subject, rows: Sample, step: number): Reading[] {
  const shifts = step > 0 && censoredMethod(rows) === "kaplan-meier" ? [-step / 2, 0, step / 2] : [];
  const rounded = shifts.flatMap((shift) => {
    const centred = mapEnds(rows, (end) => end + shift);
    const fitted = refitted(estimator, asCells(centred, step));
    return fitted ? [{ rows: centred, step, model: fitted }] : [];
  });
  // A value that was rounded onto an open end of the support cannot be read as exact.
  return rounded.length > 0 && !refitted(estimator, rows) ? rounded : [{ rows, step: 0, model }, ...rounded];
}

/** Measures censored rows against the model, as read in the way that suits it best. */
export function censoredTrial(subject: Subject, all: Sample, seed: number): Trial | undefined {
  const rounding = roundingStep(all);
  const rounded = rounding > 0;
  const { rows, step, model, statistics } = readings(subject, withMeetingEnds(thinnedInRuns(all)), rounding)
    .map((reading) => {
      const gaps = curveGaps(reading.rows, reading.model, comparedPoints(reading.rows, rounded));
      return { ...reading, statistics: largestGap(gaps) };
    })
    .reduce((best, other) => (other.statistics.ks < best.statistics.ks ? other : best));
  const subsample = rows.size > MOST_CENSORED ? Math.min(MOST_CENSORED, Math.ceil(totalWeight(rows))) : undefined;
  const sample = subsample ? resampled(rows, subsample, randomSource(seed)) : rows;
  const fitted = subsample ? refitted(subject.estimator, asCells(sample, step)) : model;
  if (!fitted) return undefined;
  const points = comparedPoints(sample, rounded);
  const gaps = curveGaps(sample, fitted, points);
  // Rounding of the censored values too moves the curve by a part of its steps; a quarter is let pass.
  const heights = [0, ...points.map((x, at) => gaps[at] + fitted.cdf(x)), 1];
  const slack = (at: number): number =>
    rounded ? Math.min(heights[at + 1] - heights[at], heights[at + 2] - heights[at + 1]) / 4 : 0;
  // m rows drawn from n vary about the truth by 1 / m + 1 / n, where the rounds vary by 1 / m.
  const excess = Math.sqrt(1 + (subsample ?? 0) / totalWeight(rows));
  return {
    statistics,
    gap: statistics.ks,
    design: { kind: "censored", sample, step, points, gaps },
    observed: largestGap(gaps.map((gap, at) => Math.max(0, Math.abs(gap) - slack(at)) / excess)),
    subsample,
  };
}
