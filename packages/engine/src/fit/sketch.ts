import type { Density, Sample } from "@densitas/core";
import {
  cellWeights,
  gridStep,
  heightAt,
  range,
  sampleCdf,
  type Tally,
  tallyOf,
  tallyQuantiles,
  thinned,
} from "@densitas/core/internal";
import type { Sketch } from "@densitas/schemas";
import { numericRows } from "./fitted.ts";
import type { FitStep } from "./report.ts";

const COLUMNS = 72;

/** The range of the data, without stragglers that would squeeze the rest into a few columns. */
function shownRange(data: Tally): [number, number] {
  const [min, first, lower, upper, last, max] = tallyQuantiles(data, [0, 0.01, 0.25, 0.75, 0.99, 1]);
  const [margin, reach] = [(last - first) / 4, 10 * (upper - lower) || Infinity];
  return [Math.max(min, first - margin, lower - reach), Math.min(max, last + margin, upper + reach)];
}

/** Multiples of 1, 2 or 5 times a power of ten, about six of them. */
function ticksOf(low: number, high: number, columns: number, least = 0): Sketch["ticks"] {
  const rough = Math.max(least, (high - low) / 7);
  const power = Math.floor(Math.log10(rough));
  const factor = [1, 2, 5].find((multiple) => multiple * 10 ** power >= rough) ?? 10;
  const first = Math.ceil(low / (factor * 10 ** power));
  return range(8)
    .map((index) => Number(`${(first + index) * factor}e${power}`))
    .filter((value) => value <= high)
    .map((value) => ({ value, column: Math.min(columns - 1, Math.floor(((value - low) / (high - low)) * columns)) }));
}

/** Scales the heights to at most 1. A spike of the model may leave the picture, so that the data stays in view. */
function scaled(data: number[], model: (number | null)[]): Pick<Sketch, "data" | "model"> {
  const tallest = Math.max(...data);
  const top = Math.max(tallest, Math.min(1.5 * tallest, Math.max(...model.map((height) => height ?? 0)))) || 1;
  const share = (height: number): number => Math.round((1000 * height) / top) / 1000;
  return {
    data: data.map(share),
    model: model.map((height) => (height === null || !(height / top < 1.0005) ? null : share(height))),
  };
}

function histogramSketch(data: Tally, model: Density): Sketch | undefined {
  const [from, to] = shownRange(data);
  const step = model.discrete ? 1 : (gridStep(data) ?? 0);
  const [lower, upper] = tallyQuantiles(data, [0.25, 0.75]);
  // Half the width of Freedman and Diaconis's rule, within what the columns can show.
  const wanted = Math.min((to - from) / 12, Math.max((to - from) / 35, (upper - lower) / Math.cbrt(data.total)));
  // Bins hold equally many steps of rounded data, or some would look fuller than they are.
  const width = step ? step * Math.max(1, Math.round(wanted / step)) : wanted * (1 + 1e-9);
  if (!(width > 0 && width < Infinity)) return undefined;
  const low = step ? data.values[0] + step * (Math.floor((from - data.values[0]) / step + 1e-6) - 0.5) : from;
  const bins = Math.max(1, Math.ceil((to - low) / width));
  const each = Math.min(8, Math.floor(COLUMNS / bins));
  const edges = range(bins + 1).map((bin) => low + bin * width);
  const counts = cellWeights(data, [low - Math.max(Math.abs(low) * Number.EPSILON, 1e-300), ...edges.slice(1)]);
  const [columns, high] = [bins * each, edges[bins]];
  const { cdf } = model;
  const between = (start: number, length: number): number =>
    cdf ? (cdf(start + length) - cdf(start)) / length : Math.exp(model.logDensity(start + length / 2));
  const curve = range(columns).map((column) => {
    if (!model.discrete) return between(low + (column * width) / each, width / each);
    return column % each === each >> 1 ? between(edges[Math.floor(column / each)], width) : null;
  });
  const bars = range(columns).map((column) => counts[1 + Math.floor(column / each)] / data.total / width);
  const kind = model.discrete ? "mass" : "density";
  return {
    kind,
    low,
    high,
    ticks: ticksOf(low, high, columns, step),
    ...scaled(bars, curve),
    outside: counts[0] + counts[bins + 1],
  };
}

/** Censored rows have no histogram, so their distribution function is drawn. */
function curveSketch(sample: Sample, cdf: (x: number) => number): Sketch | undefined {
  const rows = thinned(sample);
  const ends = Float64Array.from([...rows.columns[0], ...(rows.upper ?? [])].filter(Number.isFinite));
  const [low, high] = shownRange(tallyOf({ columns: [ends], size: ends.length }));
  if (!(high - low > 0 && high - low < Infinity)) return undefined;
  const curve = sampleCdf(rows, 1e-5);
  const points = range(COLUMNS).map((column) => low + ((column + 0.5) / COLUMNS) * (high - low));
  const heights = scaled(
    points.map((x) => heightAt(curve, x)),
    points.map((x) => cdf(x)),
  );
  return { kind: "cdf", low, high, ticks: ticksOf(low, high, COLUMNS), ...heights, outside: 0 };
}

/** Adds the heights from which a terminal draws the data and the fitted curve. */
export const addSketch: FitStep = (report, fitted) => {
  const rows = numericRows(fitted);
  const { model } = fitted.fit;
  if (!rows || fitted.entry.name === "categorical") return report;
  if (rows.upper) return { ...report, sketch: model.cdf && curveSketch(rows, model.cdf) };
  const data = tallyOf(rows);
  const sketch = histogramSketch(data, model);
  return { ...report, sketch: sketch && { ...sketch, outside: (sketch.outside * fitted.n) / data.total } };
};
