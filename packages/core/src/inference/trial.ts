import { type Sample, totalWeight } from "../data/sample.ts";
import type { Estimator } from "../density/estimator.ts";
import { randomSource } from "../numeric/random.ts";
import { cellRows, countEdges, edgesBetween, type Testable, tiesMatter } from "./cells.ts";
import { cellDistances, type Distances, distances } from "./distances.ts";
import { censoredMethod, sampleCdf } from "./empirical.ts";
import { cellFit, cellRound, curveGaps, type Design, refitted, resampled, scaledDistances } from "./rounds.ts";
import { cellWeights, sortedTally, type Tally, tallyOf, tallyQuantiles } from "./tally.ts";
import { thinnedInRuns } from "./thin.ts";

/** The most values that a round draws one by one. */
const MOST_DRAWN = 250;
/** The most distinct censored rows that a round refits. */
const MOST_CENSORED = 400;

/** A test that is ready for its bootstrap. */
export interface Trial {
  /** The distances of the data from the model, as they are reported. */
  readonly statistics: Distances;
  /** The largest gap between the two distribution functions, apart from what rounding causes. */
  readonly gap: number;
  readonly design: Design;
  /** The same distances in the form that the rounds give. */
  readonly observed: Distances;
  /** Set where only this many rows, drawn at random, are tested. */
  readonly subsample?: number;
}

/** The model to test, and how it was found. */
export interface Subject {
  readonly estimator: Estimator;
  readonly model: Testable;
  readonly parameterCount: number;
}

function cellsTrial({ estimator, parameterCount }: Subject, source: Testable, data: Tally, edges: number[]) {
  if (edges.length <= parameterCount) return undefined;
  const basis = edges.map((edge) => source.cdf(edge));
  const shares = Float64Array.from([...basis, 1], (cdf, cell) => Math.max(0, cdf - (basis[cell - 1] ?? 0)));
  const points = shares.map((share, cell) => {
    const middle = source.quantile(Math.min(1 - 1e-15, Math.max(1e-15, (basis[cell] ?? 1) - share / 2)));
    return share > 1e-15 ? middle : Math.min(edges[cell] ?? Infinity, Math.max(edges[cell - 1] ?? -Infinity, middle));
  });
  const { total } = data;
  const ideal =
    cellFit(
      estimator,
      { points, edges },
      shares.map((share) => share * total),
    ) ?? basis;
  const design = {
    kind: "cells",
    total,
    edges,
    basis,
    points,
    bias: ideal.map((cdf, edge) => cdf - basis[edge]),
  } as const;
  const counts = cellWeights(data, edges);
  const plain = cellDistances(counts, total, basis, basis);
  return { design, observed: cellRound(estimator, design, counts) ?? plain, statistics: plain, gap: plain.ks };
}

function roundedTrial(subject: Subject, data: Tally): Trial | undefined {
  const { estimator, model } = subject;
  const { values } = data;
  if (values.length < 3) return undefined;
  const inner = edgesBetween(data);
  // A fit to the rounded values is a little too wide, or too narrow at an end. One to their cells is not.
  const rows = cellRows([-Infinity, ...inner], [...inner, Infinity], cellWeights(data, inner));
  const source = (estimator.censoring && refitted(estimator, rows)) || model;
  // That nothing lies beyond the extreme values is evidence too.
  const before = model.quantile(0) === -Infinity ? [values[0] - (values[1] - values[0]) / 2] : [];
  const [nextToLast, last] = values.subarray(-2);
  const after = model.quantile(1) === Infinity ? [last + (last - nextToLast) / 2] : [];
  const trial = cellsTrial(subject, source, data, [...before, ...inner, ...after]);
  return trial && { ...trial, statistics: distances(data, model) };
}

/** Ends that were computed, as 0.1 + 0.05 and 0.2 − 0.05, must meet: the curve would pile its mass on their overlap. */
function withMeetingEnds(sample: Sample): Sample {
  if (censoredMethod(sample) === "kaplan-meier") return sample;
  const tidy = (ends: Float64Array): Float64Array => ends.map((end) => Number(end.toPrecision(14)));
  return { ...sample, columns: sample.columns.map(tidy), upper: sample.upper && tidy(sample.upper) };
}

/** Whether the values that are not censored were rounded, so that the curve's steps are taller than chance makes them. */
function hasTiedValues({ columns: [lower], upper = lower, weights }: Sample): boolean {
  const exact = (_: number, row: number): boolean => lower[row] === upper[row];
  return tiesMatter(sortedTally(lower.filter(exact), weights?.filter(exact)));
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
  const between = lower.subarray(1).map((x, step) => x / 2 + upper[step] / 2);
  const all = (rounded ? [...between] : [...before, ...upper]).filter((x) => Number.isFinite(x) && x <= reach);
  return all.length > 0 ? all : [reach];
}

function censoredTrial({ estimator, model }: Subject, all: Sample, seed: number): Trial | undefined {
  const largest = (gaps: number[]): Distances => {
    const ks = gaps.reduce((most, gap) => Math.max(most, Math.abs(gap)), 0);
    return { ks, ad: ks };
  };
  const rows = withMeetingEnds(thinnedInRuns(all));
  const rounded = hasTiedValues(all);
  const subsample = rows.size > MOST_CENSORED ? Math.min(MOST_CENSORED, Math.ceil(totalWeight(rows))) : undefined;
  const sample = subsample ? resampled(rows, subsample, randomSource(seed)) : rows;
  const fitted = subsample ? refitted(estimator, sample) : model;
  if (!fitted) return undefined;
  const points = comparedPoints(sample, rounded);
  const gaps = curveGaps(sample, fitted, points);
  // Rounding up or down, or of the censored values too, moves the curve by a part of its steps; a quarter is let pass.
  const heights = [0, ...points.map((x, at) => gaps[at] + fitted.cdf(x)), 1];
  const slack = (at: number): number =>
    rounded ? Math.min(heights[at + 1] - heights[at], heights[at + 2] - heights[at + 1]) / 4 : 0;
  // m rows drawn from n vary about the truth by 1 / m + 1 / n, where the rounds vary by 1 / m.
  const excess = Math.sqrt(1 + (subsample ?? 0) / totalWeight(rows));
  const statistics = largest(subsample ? curveGaps(rows, model, comparedPoints(rows, rounded)) : gaps);
  return {
    statistics,
    gap: statistics.ks,
    design: { kind: "censored", sample, points, gaps },
    observed: largest(gaps.map((gap, at) => Math.max(0, Math.abs(gap) - slack(at)) / excess)),
    subsample,
  };
}

/** Measures the data against the model, and chooses the bootstrap. Undefined where too few values differ to test. */
export function prepareTrial(subject: Subject, sample: Sample, seed: number): Trial | undefined {
  if (sample.upper) return censoredTrial(subject, sample, seed);
  const { model, parameterCount } = subject;
  const data = tallyOf(sample);
  if (data.total < parameterCount + 2) return undefined;
  if (model.discrete) return cellsTrial(subject, model, data, countEdges(model, data.total));
  if (tiesMatter(data)) return roundedTrial(subject, data);
  const statistics = distances(data, model);
  const size = Math.min(MOST_DRAWN, Math.round(data.total));
  return {
    statistics,
    gap: statistics.ks,
    design: { kind: "rows", size },
    observed: scaledDistances(statistics, data.total),
  };
}
