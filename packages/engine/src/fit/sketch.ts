import type { Density, Sample } from "@densitas/core";
import {
  heightAt,
  range,
  sampleCdf,
  type Tally,
  tallyOf,
  tallyQuantiles,
  thinnedInRuns,
} from "@densitas/core/internal";
import type { Sketch } from "@densitas/schemas";
import { evenBins, finiteTally, shownRange } from "../pictures/axes.ts";
import { numericRows } from "./fitted.ts";
import type { FitStep } from "./report.ts";

const COLUMNS = 72;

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
  const [lower, upper] = tallyQuantiles(data, [0.25, 0.75]);
  // Half the width of Freedman and Diaconis's rule, within what the columns can show.
  const wanted = Math.min(35, Math.max(12, ((to - from) * Math.cbrt(data.total)) / (upper - lower)));
  const binned = evenBins(data, [from, to], wanted || 12, model.discrete);
  if (!binned) return undefined;
  const { edges, width, step, counts } = binned;
  const bins = edges.length - 1;
  const each = Math.min(8, Math.floor(COLUMNS / bins));
  const [columns, low, high] = [bins * each, edges[0], edges[bins]];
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
  const rows = thinnedInRuns(sample);
  const [low, high] = shownRange(finiteTally(rows.columns[0], rows.upper ?? rows.columns[0]));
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
export const addSketch: FitStep = (report, fitted, { diagnostics }) => {
  const rows = numericRows(fitted);
  const { model } = fitted.fit;
  if (!diagnostics || !rows || fitted.entry.name === "categorical") return report;
  if (rows.upper) return { ...report, sketch: model.cdf && curveSketch(rows, model.cdf) };
  const data = tallyOf(rows);
  const sketch = histogramSketch(data, model);
  return { ...report, sketch: sketch && { ...sketch, outside: (sketch.outside * fitted.n) / data.total } };
};
