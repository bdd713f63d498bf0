import type { Sample } from "@densitas/core";
import { cellWeights, gridStep, range, type Tally, tallyOf, tallyQuantiles } from "@densitas/core/internal";
import type { Axis } from "@densitas/schemas";

/** The most rows that a picture shows as points. */
export const SHOWN_ROWS = 1000;

/** The range of the data, without stragglers that would squeeze the rest into a few columns. */
export function shownRange(data: Tally): [number, number] {
  const [min, first, lower, upper, last, max] = tallyQuantiles(data, [0, 0.01, 0.25, 0.75, 0.99, 1]);
  const [margin, reach] = [(last - first) / 4, 10 * (upper - lower) || Infinity];
  return [Math.max(min, first - margin, lower - reach), Math.min(max, last + margin, upper + reach)];
}

/** The distinct finite values of some columns together. */
export function finiteTally(...columns: readonly Float64Array[]): Tally {
  const values = Float64Array.from(columns.flatMap((column) => Array.from(column.filter(Number.isFinite))));
  return tallyOf({ columns: [values], size: values.length });
}

/** Bins of one width over a range. `counts` also holds the weight below the first and above the last. */
export interface Bins {
  readonly edges: number[];
  readonly width: number;
  /** The spacing of rounded data, or 0. */
  readonly step: number;
  readonly counts: ArrayLike<number>;
}

/** About this many bins. Each holds equally many steps of rounded data, or some would look fuller than they are. */
export function evenBins(
  data: Tally,
  [from, to]: readonly [number, number],
  count: number,
  discrete = false,
): Bins | undefined {
  const step = discrete ? 1 : (gridStep(data) ?? 0);
  const wanted = (to - from) / count;
  const width = step ? step * Math.max(1, Math.round(wanted / step)) : wanted * (1 + 1e-9);
  if (!(width > 0 && width < Infinity)) return undefined;
  const low = step ? data.values[0] + step * (Math.floor((from - data.values[0]) / step + 1e-6) - 0.5) : from;
  const edges = range(Math.max(1, Math.ceil((to - low) / width)) + 1).map((bin) => low + bin * width);
  const counts = cellWeights(data, [low - Math.max(Math.abs(low) * Number.EPSILON, 1e-300), ...edges.slice(1)]);
  return { edges, width, step, counts };
}

/** The axis from low to high, with this share of that to spare at each end. */
export function paddedAxis(label: string, [low, high]: readonly [number, number], share = 0.05): Axis {
  const margin = (high - low) * share || Math.abs(low) / 10 || 1;
  return { label, domain: [low - margin, high + margin] };
}

/** The axis for one variable: logarithmic where its values are positive and spread over decades. */
export function valueAxis(label: string, data: Tally, discrete = false): Axis {
  const [min, median, last, max] = tallyQuantiles(data, [0, 0.5, 0.99, 1]);
  if (!discrete && min > 0 && last > 8 * median) {
    const [first, top] = tallyQuantiles(data, [0.001, 0.9999]);
    const margin = (top / first) ** 0.05;
    return { label, domain: [first / margin, Math.min(max, top) * margin], format: "log" };
  }
  const [low, high] = shownRange(data);
  return discrete ? { label, domain: [low - 0.7, high + 0.7], format: "whole" } : paddedAxis(label, [low, high], 0.08);
}

/** An axis from 0 that holds these heights. */
export function heightAxis(label: string, heights: readonly number[]): Axis {
  return { label, domain: [0, 1.06 * Math.max(...heights.filter(Number.isFinite)) || 1] };
}

function valueAt({ domain: [low, high], format }: Axis, share: number): number {
  return format === "log" ? low * (high / low) ** share : low + (high - low) * share;
}

/** Points that look evenly spaced along an axis, its ends included. */
export function pointsAlong(axis: Axis, count = 400): number[] {
  return range(count).map((index) => valueAt(axis, index / (count - 1)));
}

/** The points at which to draw a density: whole numbers, where it is discrete. */
export function pointsOf(axis: Axis, discrete?: boolean): number[] {
  return discrete ? [...new Set(pointsAlong(axis).map(Math.round))] : pointsAlong(axis);
}

/** What turns a density into one that areas on this axis show: on a log axis it is per decade, p(x) x ln 10. */
export function stretchAt({ format }: Axis, value: number): number {
  return format === "log" ? value * Math.LN10 : 1;
}

/** The middles of the cells of a grid over two axes, row by row from the bottom. */
export function gridOver(x: Axis, y: Axis, width: number, height: number): [Float64Array, Float64Array] {
  const middle = (axis: Axis, index: number, count: number): number => valueAt(axis, (index + 0.5) / count);
  const cells = new Float64Array(width * height);
  return [
    cells.map((_, cell) => middle(x, cell % width, width)),
    cells.map((_, cell) => middle(y, Math.floor(cell / width), height)),
  ];
}

/** Up to this many rows, evenly spread through the sample. */
export function spreadRows({ size }: Sample, most = SHOWN_ROWS): Uint32Array {
  const count = Math.min(size, most);
  // The golden ratio keeps the choice out of step with any cycle in the rows.
  return new Uint32Array(count).map((_, index) => ((index + ((index * 0.618034) % 1)) * size) / count);
}
