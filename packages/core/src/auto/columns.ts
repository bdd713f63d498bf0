// What each column tells about the classes on its own.
import type { Sample } from "../data/sample.ts";
import { range, sum } from "../numeric/arrays.ts";

/** The weight, mean and variance of some cells. */
interface Spread {
  readonly weight: number;
  readonly mean: number;
  readonly variance: number;
}

/** A column that varies. */
export interface ColumnProfile {
  readonly column: number;
  /** A class without a single cell has the mean and variance of all. */
  readonly classes: readonly Spread[];
  readonly variance: number;
  readonly range: number;
  /** Twice the log-likelihood gained by giving each class its own mean and variance. */
  readonly evidence: number;
}

/** How many rows the pooled variance counts for in a class's own, when columns are ranked. */
const RANKING_STRENGTH = 5;

function spreadOf({ columns, weights }: Sample, column: number): Spread & { min: number; max: number } {
  const cells = columns[column];
  let [weight, total, scatter, min, max] = [0, 0, 0, Infinity, -Infinity];
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    if (Number.isNaN(cell)) continue;
    const own = weights ? weights[row] : 1;
    weight += own;
    total += own * cell;
    if (cell < min) min = cell;
    if (cell > max) max = cell;
  }
  const mean = total / weight;
  for (let row = 0; row < cells.length; row++) scatter += (weights ? weights[row] : 1) * (cells[row] - mean) ** 2 || 0;
  return { weight, mean, variance: scatter / weight, min, max };
}

function profileOf(samples: readonly Sample[], column: number): ColumnProfile[] {
  const spreads = samples.map((sample) => spreadOf(sample, column));
  const seen = spreads.filter(({ weight }) => weight > 0);
  const extent = Math.max(...seen.map(({ max }) => max)) - Math.min(...seen.map(({ min }) => min));
  if (!(extent > 0)) return [];
  const total = sum(seen.map(({ weight }) => weight));
  const average = (value: (own: Spread) => number): number => sum(seen.map((own) => own.weight * value(own))) / total;
  const mean = average((own) => own.mean);
  const variance = average((own) => own.variance + (own.mean - mean) ** 2);
  if (!(variance > 0)) return [];
  const pooled = average((own) => own.variance) + 1e-9 * variance;
  const logShare = (own: Spread): number =>
    Math.log((own.weight * own.variance + RANKING_STRENGTH * pooled) / (own.weight + RANKING_STRENGTH) / variance);
  const classes = spreads.map((own) => (own.weight > 0 ? own : { weight: 0, mean, variance }));
  return [{ column, classes, variance, range: extent, evidence: -total * average(logShare) }];
}

/** The columns that vary, the most telling first. */
export function rankColumns(classes: readonly Sample[]): ColumnProfile[] {
  return range(classes[0].columns.length)
    .flatMap((column) => profileOf(classes, column))
    .sort((a, b) => b.evidence - a.evidence);
}

/** How many of the ranked columns stand out from noise; the better half where nearly all do. */
export function tellingCount(ranked: readonly ColumnProfile[]): number {
  // The evidence of a column of noise is about χ² with this many degrees of freedom; the bar is 3 sd above its mean.
  const freedom = 2 * ((ranked[0]?.classes.length ?? 1) - 1);
  const count = ranked.filter(({ evidence }) => evidence > freedom + 3 * Math.sqrt(2 * freedom)).length;
  return count > 0.8 * ranked.length ? Math.ceil(ranked.length / 2) : Math.max(1, count);
}
