import { randomBinomial } from "d3-random";
import { type Sample, totalWeight } from "../data/sample.ts";
import { sortedTally, tallySample } from "../data/tally.ts";
import type { Density } from "../density/density.ts";
import type { Estimator } from "../density/estimator.ts";
import { unlessRefused } from "../likelihood/refusals.ts";
import { gather, range, sum } from "../numeric/arrays.ts";
import { draws, type Random, randomSource } from "../numeric/random.ts";
import { isTestable, type Testable } from "./cells.ts";
import { cellDistances, type Distances, distances, largestGap } from "./distances.ts";
import { heightAt, runningShares, sampleCdf } from "./empirical.ts";

/** Samples of this size are drawn from the model. */
interface RowsDesign {
  readonly kind: "rows";
  readonly size: number;
}

/** The count of each cell is drawn, at the full weight of the data. */
export interface CellsDesign {
  readonly kind: "cells";
  readonly total: number;
  readonly edges: readonly number[];
  /** The cdf to draw from, at each edge. */
  readonly basis: readonly number[];
  /** The value that stands for each cell in a refit. */
  readonly points: Float64Array;
  /** How far the use of those values moves a refit's cdf at each edge. */
  readonly bias: readonly number[];
}

/** Censored rows are drawn from the data, because the model does not say how they come to be censored. */
interface CensoredDesign {
  readonly kind: "censored";
  readonly sample: Sample;
  /** The width of the cells that the values stand for in a refit; 0 takes them as exact. */
  readonly step: number;
  readonly points: readonly number[];
  /** The data's own curve less the model's, at each point. */
  readonly gaps: readonly number[];
}

/** How the rounds of a bootstrap are played. Plain data, so that it can go to another thread. */
export type Design = RowsDesign | CellsDesign | CensoredDesign;

/** The model that an estimator finds for some rows, where it finds one. */
export function refitted(estimator: Estimator, sample: Sample): Testable | undefined {
  const model = unlessRefused(() => estimator.fitSample(sample).model);
  return model && isTestable(model) ? model : undefined;
}

/** √n D + 1 / (6 √n) and A², whose distributions hardly depend on n. */
export function scaledDistances({ ks, ad }: Distances, n: number): Distances {
  return { ks: Math.sqrt(n) * ks + 1 / (6 * Math.sqrt(n)), ad };
}

/** The cdf at each edge of the model fitted to these counts. */
export function cellFit(
  estimator: Estimator,
  design: Pick<CellsDesign, "points" | "edges">,
  counts: Float64Array,
): number[] | undefined {
  const held = range(counts.length).filter((cell) => counts[cell] > 0);
  const model = refitted(
    estimator,
    tallySample({ values: gather(design.points, held), weights: gather(counts, held) }),
  );
  return model && design.edges.map((edge) => model.cdf(edge));
}

/** The distances of counts from the model fitted to them. */
export function cellRound(estimator: Estimator, design: CellsDesign, counts: Float64Array): Distances | undefined {
  const fitted = cellFit(estimator, design, counts)?.map((cdf, edge) => cdf - design.bias[edge]);
  return fitted && cellDistances(counts, sum(counts), fitted, design.basis);
}

/** A multinomial draw, as one binomial draw for each cell. Its cost does not grow with the total. */
function drawCounts(total: number, basis: readonly number[], random: Random): Float64Array {
  const binomial = randomBinomial.source(random);
  let left = Math.max(1, Math.round(total));
  return Float64Array.from([...basis, 1], (cdf, cell) => {
    const below = basis[cell - 1] ?? 0;
    const count = left > 0 && cdf > below ? binomial(left, (cdf - below) / (1 - below))() : 0;
    left -= count;
    return count;
  });
}

/** Draws rows with replacement, by their weights. Rows that come up again are joined. */
export function resampled(sample: Sample, total: number, random: Random): Sample {
  const { weights = new Float64Array(sample.size).fill(1) } = sample;
  const counts = drawCounts(total, [...runningShares(weights).subarray(0, -1)], random);
  const held = range(sample.size).filter((row) => counts[row] > 0);
  const upper = sample.upper && gather(sample.upper, held);
  return { columns: [gather(sample.columns[0], held)], upper, weights: gather(counts, held), size: held.length };
}

/** Each exact value as the cell around it. As for Kaplan and Meier, a censored row outlasts the cell that it is in. */
export function asCells(sample: Sample, step: number): Sample {
  const {
    columns: [lower],
    upper = lower,
  } = sample;
  if (step === 0) return sample;
  const from = lower.map((x, row) => (x === upper[row] ? x - step / 2 : x + step / 2));
  return { ...sample, columns: [from], upper: upper.map((x) => x + step / 2) };
}

/** The data's own curve less the model's, at each point. */
export function curveGaps(sample: Sample, model: Testable, points: readonly number[]): number[] {
  const curve = sampleCdf(sample, 1e-4);
  return points.map((x) => heightAt(curve, x) - model.cdf(x));
}

function round(estimator: Estimator, model: Density, design: Design, random: Random): Distances | undefined {
  if (design.kind === "cells") return cellRound(estimator, design, drawCounts(design.total, design.basis, random));
  if (design.kind === "rows") {
    const drawn = model.draw?.(design.size, random);
    const values =
      drawn instanceof Float64Array ? drawn : draws(design.size, () => model.quantile?.(random()) ?? Number.NaN);
    const fitted = refitted(estimator, { columns: [values], size: design.size });
    return fitted && scaledDistances(distances(sortedTally(values), fitted), design.size);
  }
  const { sample, step, points, gaps } = design;
  const rows = resampled(sample, totalWeight(sample), random);
  const fitted = refitted(estimator, asCells(rows, step));
  // Taking away the data's own gaps leaves what chance alone would give, whether the model is right or not.
  return fitted && largestGap(curveGaps(rows, fitted, points).map((gap, at) => gap - gaps[at]));
}

/** How many rounds make a batch. */
export const BATCH = 20;

/** One batch of rounds, without those whose refit was refused. It depends only on its arguments, so any thread may play it. */
export function playBatch(
  estimator: Estimator,
  model: Density,
  design: Design,
  seed: number,
  batch: number,
): Distances[] {
  const random = randomSource((Math.imul(seed, 0x9e3779b1) + batch + 1) | 0);
  return range(BATCH).flatMap(() => round(estimator, model, design, random) ?? []);
}
