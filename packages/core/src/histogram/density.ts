import type { Columns } from "../data/convert.ts";
import { type Density, type Distribution, defineDensity } from "../density/density.ts";
import { weightedPicks } from "../density/picks.ts";
import type { Scorer } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { dot, gather, pick, range, sum } from "../numeric/arrays.ts";
import type { Matrix, Vector } from "../numeric/matrix.ts";
import { type Random, randomSource, type Seed } from "../numeric/random.ts";
import { countAtMost, runningTotals } from "../numeric/totals.ts";
import { drawLanes } from "../vector/random-lanes.ts";
import { Axis, checkEdges } from "./axis.ts";
import { CellTable } from "./cell-table.ts";
import { binLocator, type Cells, checkCells, projectCells } from "./count.ts";

/** The parameters of a histogram of one column: one count for each bin. */
export interface LineParams {
  readonly edges: Vector;
  readonly counts: Vector;
}

/** The parameters of a histogram of several columns: the edges of each, and the cells that hold rows. */
export interface GridParams extends Cells {
  readonly edges: Matrix;
}

/** p(x) = count / (N × volume) of the cell that holds x. Of one column, it has a cdf and quantiles. */
export type Histogram = Density<LineParams | GridParams> & Required<Pick<Density, "levels" | "draw">>;

function lineScorer({ edges, count }: Axis, logDensities: Float64Array): Scorer {
  // Bins count from 1, after the place for values outside the edges.
  const entries = Float64Array.from([-Infinity, ...logDensities]);
  return (scratch) => {
    const [bounds, table] = [scratch.store(edges), scratch.store(entries)];
    return (input, rows, output) => {
      const places = scratch.spare(1);
      scratch.fill(places, rows / 2, 0);
      scratch.kernels.appendBins(input, rows, bounds, count, places);
      scratch.kernels.reorder(table, places, rows, output);
    };
  };
}

function gridScorer(axes: readonly Axis[], logDensities: Float64Array, table: CellTable): Scorer {
  return (scratch) => {
    const locate = binLocator(scratch, axes);
    return (input, rows, output) => {
      const bins = locate(input, rows);
      const { numbers } = scratch;
      for (let row = 0; row < rows; row++) {
        const cell = table.find(bins, row * axes.length);
        numbers[output / 8 + row] = cell < 0 ? -Infinity : logDensities[cell];
      }
    };
  };
}

/** A uniform draw from each of these bins. */
function drawsWithin(axis: Axis, bins: Float64Array, random: Random): Float64Array {
  const values = drawLanes(bins.length, random, (lanes) => lanes.uniform());
  for (let row = 0; row < bins.length; row++) values[row] = axis.within(bins[row] | 0, values[row]);
  return values;
}

/** The histogram of one column. */
export function lineHistogram({ edges, counts }: LineParams): Histogram & Distribution<LineParams> {
  checkEdges(edges, 2, "invalid-parameter");
  const axis = new Axis(edges);
  const [below, above] = [runningTotals(counts), runningTotals(counts.toReversed()).reverse()];
  const total = below[counts.length];
  if (counts.length !== axis.count || !(total > 0 && total < Infinity) || !counts.every((count) => count >= 0)) {
    throw new DensitasError("invalid-parameter", "a histogram needs a count for each bin, none negative and not all 0");
  }
  const masses = counts.map((count) => count / total);
  const logDensities = Float64Array.from(masses, (mass, bin) => Math.log(mass) - axis.logWidth(bin));
  const widths = counts.map((_, bin) => edges[bin + 1] - edges[bin]);
  const middles = widths.map((width, bin) => edges[bin] - axis.low + width / 2);
  const centre = dot(masses, middles);
  const [first, last] = [counts.findIndex((count) => count > 0), counts.findLastIndex((count) => count > 0)];
  const binAt = (x: number): number => Math.min(axis.count, countAtMost(axis.edges, x) || 1) - 1;
  const quantile = (p: number): number => {
    if (!(p >= 0 && p <= 1)) throw new DensitasError("out-of-range", `a probability must lie from 0 to 1, not ${p}`);
    const reach = p * total;
    // Just short of the weight asked for, so that a run of empty bins is not crossed.
    const bin = Math.min(last, Math.max(first, countAtMost(below, reach * (1 - 1e-15)) - 1));
    return axis.within(bin, Math.min(1, (reach - below[bin]) / counts[bin]));
  };
  return defineDensity({
    kind: "histogram",
    dimension: 1,
    params: { edges, counts },
    scorer: lineScorer(axis, logDensities),
    cdf(x: number): number {
      const bin = binAt(x);
      return (below[bin] + counts[bin] * ((axis.clamp(x) - edges[bin]) / widths[bin])) / total;
    },
    survival(x: number): number {
      const bin = binAt(x);
      return (above[bin + 1] + counts[bin] * ((edges[bin + 1] - axis.clamp(x)) / widths[bin])) / above[0];
    },
    quantile,
    draw(count: number, seed?: Seed): Float64Array {
      const random = randomSource(seed);
      return drawsWithin(axis, weightedPicks(counts, count, random), random);
    },
    mean: axis.low + centre,
    variance: dot(
      masses,
      middles.map((middle, bin) => (middle - centre) ** 2 + widths[bin] ** 2 / 12),
    ),
    levels: () => ({ logDensities, masses }),
  });
}

/** The histogram of any number of columns, from the cells that hold rows. */
export function gridHistogram({ edges, cells, counts }: GridParams): Histogram {
  for (const own of edges) checkEdges(own, 1, "invalid-parameter");
  const axes = edges.map((own) => new Axis(own));
  checkCells(axes, { cells, counts }, 0);
  if (axes.length === 1 && !axes[0].ignored) {
    const dense = range(axes[0].count).fill(0);
    for (const [index, [bin]] of cells.entries()) dense[bin] += counts[index];
    return lineHistogram({ edges: edges[0], counts: dense });
  }
  const total = sum(counts);
  const table = new CellTable(axes.length);
  const key = new Int32Array(axes.length);
  const logDensities = Float64Array.from(cells, (cell, index) => {
    key.set(cell);
    if (table.add(key, 0, 0) !== index) throw new DensitasError("invalid-parameter", "a histogram lists a cell twice");
    return cell.reduce((value, bin, column) => value - axes[column].logWidth(bin), Math.log(counts[index] / total));
  });
  return defineDensity({
    kind: "histogram",
    dimension: axes.length,
    params: { edges, cells, counts },
    scorer: gridScorer(axes, logDensities, table),
    marginal: (kept: readonly number[]) =>
      gridHistogram({ edges: pick(edges, kept), ...projectCells({ cells, counts }, kept) }),
    draw(count: number, seed?: Seed): Columns {
      const random = randomSource(seed);
      const picks = weightedPicks(counts, count, random);
      const binsAlong = (column: number): Float64Array =>
        gather(
          cells.map((cell) => cell[column]),
          picks,
        );
      return { columns: axes.map((axis, column) => drawsWithin(axis, binsAlong(column), random)) };
    },
    levels: () => ({ logDensities, masses: counts.map((count) => count / total) }),
  });
}

/** The histogram with these parameters. */
export function histogramDensity(params: LineParams | GridParams): Histogram {
  return "cells" in params ? gridHistogram(params) : lineHistogram(params);
}
