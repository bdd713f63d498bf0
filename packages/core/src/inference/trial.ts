import type { Sample } from "../data/sample.ts";
import { cellWeights, type Tally, tallyOf } from "../data/tally.ts";
import type { Estimator } from "../density/estimator.ts";
import { cellRows, countEdges, edgesBetween, type Testable, tiesMatter } from "./cells.ts";
import { censoredTrial } from "./censored-trial.ts";
import { cellDistances, type Distances, distances } from "./distances.ts";
import { cellFit, cellRound, type Design, refitted, scaledDistances } from "./rounds.ts";

/** The most values that a round draws one by one. */
const MOST_DRAWN = 250;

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

function cellsTrial(
  { estimator, parameterCount }: Subject,
  source: Testable,
  data: Tally,
  edges: number[],
): Trial | undefined {
  if (edges.length <= parameterCount) return undefined;
  const basis = edges.map((edge) => source.cdf(edge));
  const shares = Float64Array.from([...basis, 1], (cdf, cell) => Math.max(0, cdf - (basis[cell - 1] ?? 0)));
  const points = shares.map((share, cell) => {
    const middle = source.quantile(Math.min(1 - 1e-15, Math.max(1e-15, (basis[cell] ?? 1) - share / 2)));
    return share > 1e-15 ? middle : Math.min(edges[cell] ?? Infinity, Math.max(edges[cell - 1] ?? -Infinity, middle));
  });
  const { total } = data;
  const expected = shares.map((share) => share * total);
  const ideal = cellFit(estimator, { points, edges }, expected) ?? basis;
  const bias = ideal.map((cdf, edge) => cdf - basis[edge]);
  const design = { kind: "cells", total, edges, basis, points, bias } as const;
  const counts = cellWeights(data, edges);
  const plain = cellDistances(counts, total, basis, basis);
  return { design, observed: cellRound(estimator, design, counts) ?? plain, statistics: plain, gap: plain.ks };
}

function roundedTrial(subject: Subject, data: Tally): Trial | undefined {
  const { estimator, model } = subject;
  const { values } = data;
  if (values.length < 3) return undefined;
  const inner = edgesBetween(data);
  const [[first, second], [nextToLast, last]] = [values, values.subarray(-2)];
  const [start, end] = [first - (second - first) / 2, last + (last - nextToLast) / 2];
  // A fit to the rounded values is a little too wide, or too narrow at an end. One to their cells is not.
  // The outer cells are closed too, or the fit would move out to take up any heap there.
  const rows = cellRows([start, ...inner], [...inner, end], cellWeights(data, inner));
  const source = (estimator.censoring && refitted(estimator, rows)) || model;
  // That nothing lies beyond the extreme values is evidence too.
  const [before, after] = [model.quantile(0) === -Infinity ? [start] : [], model.quantile(1) === Infinity ? [end] : []];
  const trial = cellsTrial(subject, source, data, [...before, ...inner, ...after]);
  return trial && { ...trial, statistics: distances(data, model) };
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
