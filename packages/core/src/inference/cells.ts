import type { Sample } from "../data/sample.ts";
import { cellWeights, runEnds, type Tally } from "../data/tally.ts";
import type { Density } from "../density/density.ts";
import { logGammaTail } from "../numeric/incomplete.ts";
import type { Curve } from "./distances.ts";

/** The width of pooled cells in log(p / (1 − p)): 3% of the weight at the centre, and less in the tails. */
const CELL_WIDTH = 0.125;

/** A density of one variable whose distribution function is known. */
export type Testable = Density & Curve;

/** Whether a density can be tested against data. */
export function isTestable(density: Density): density is Testable {
  return density.dimension === 1 && !!density.cdf && !!density.survival && !!density.quantile;
}

/** Whether ties move the Kolmogorov-Smirnov distance by more than about a twentieth of its critical value. */
export function tiesMatter({ weights, total }: Tally): boolean {
  return weights.some((weight) => weight > 1 && weight > 0.1 * Math.sqrt(total));
}

/** Edges halfway between neighbouring values. Rounding moves no value across them, whatever its step or its units. */
export function edgesBetween({ values, weights }: Tally): number[] {
  return runEnds(weights, CELL_WIDTH)
    .slice(0, -1)
    .map((end) => values[end - 1] / 2 + values[end] / 2);
}

/** Edges for counts: whole numbers, each the last of its cell, that reach as far as a sample of this weight does. */
export function countEdges(model: Curve, total: number): number[] {
  const reach = Math.min(30, Math.log(2 * total));
  const edges = new Set<number>();
  for (let logit = -reach; logit <= reach; logit += CELL_WIDTH) edges.add(model.quantile(1 / (1 + Math.exp(-logit))));
  return [...edges].filter((edge) => model.survival(edge) > 0);
}

/** Cells as interval-censored rows, without the empty ones. */
export function cellRows(lower: readonly number[], upper: readonly number[], counts: ArrayLike<number>): Sample {
  const held = (ends: ArrayLike<number>): Float64Array => Float64Array.from(ends).filter((_, cell) => counts[cell] > 0);
  const weights = held(counts);
  return { columns: [held(lower)], upper: held(upper), weights, size: weights.length };
}

/** Pearson's test for counts. */
export interface ChiSquared {
  readonly statistic: number;
  readonly df: number;
  readonly pValue: number;
}

/** Σ (observed − expected)² / expected, over cells pooled until each expects 5. Undefined where too few remain. */
export function chiSquared(data: Tally, model: Curve, parameterCount: number): ChiSquared | undefined {
  const { total } = data;
  const least = Math.max(5 / total, 0.005);
  const [edges, below] = [[] as number[], [0]];
  for (let reached = 0; reached + 2 * least <= 1; ) {
    const edge = model.quantile(reached + least);
    if (model.survival(edge) < least || edge === edges.at(-1)) break;
    reached = model.cdf(edge);
    edges.push(edge);
    below.push(reached);
  }
  const df = edges.length - parameterCount;
  if (df < 1) return undefined;
  const statistic = cellWeights(data, edges).reduce((sum, observed, cell) => {
    const expected = total * ((below[cell + 1] ?? 1) - below[cell]);
    return sum + (observed - expected) ** 2 / expected;
  }, 0);
  return { statistic, df, pValue: Math.exp(logGammaTail(df / 2)(statistic / 2, true)) };
}
