import type { Density, Sample } from "@densitas/core";
import { cellWeights, range, type Tally, tallyOf } from "@densitas/core/internal";
import type { Axis, Layer, Variable } from "@densitas/schemas";
import { evenBins, heightAxis, pointsAlong, pointsOf, stretchAt } from "./axes.ts";
import type { Drawing } from "./picture.ts";

/** A density under its name in the legend. */
export interface Curve {
  readonly name: string;
  readonly model: Density;
}

/** Past this many values, masses are drawn as a line. */
const MOST_MASSES = 60;
const MOST_CATEGORIES = 12;

/** The heights of a density over an axis. */
export function heights(model: Density, x: readonly number[], axis: Axis): number[] {
  const logs = model.logDensities(x);
  return x.map((value, index) => Math.exp(logs[index]) * stretchAt(axis, value));
}

function curveLayer({ name, model }: Curve, index: number, axis: Axis): Layer & { y: readonly number[] } {
  const x = pointsOf(axis, model.discrete);
  const shared = { name, color: index, x, y: heights(model, x, axis) };
  if (model.discrete && x.length <= MOST_MASSES) return { kind: "points", ...shared };
  return { kind: "line", ...shared, style: index > 0 ? "dashed" : undefined };
}

function histogramLayer(data: Tally, axis: Axis, discrete?: boolean): (Layer & { kind: "bars" }) | undefined {
  const count = Math.max(8, Math.min(70, Math.round(3.5 * Math.cbrt(data.total))));
  const bars = (edges: readonly number[], counts: ArrayLike<number>, width: number): Layer & { kind: "bars" } => ({
    kind: "bars",
    name: "data",
    left: edges.slice(0, -1),
    right: edges.slice(1),
    y: range(edges.length - 1).map((bin) => counts[bin + 1] / data.total / width),
  });
  if (axis.format === "log") {
    const edges = pointsAlong(axis, count + 1);
    return bars(edges, cellWeights(data, edges), Math.log10(edges[1] / edges[0]));
  }
  const [low, high] = axis.domain;
  const shown = [Math.max(low, data.values[0]), Math.min(high, data.values[data.values.length - 1])] as const;
  const bins = evenBins(data, shown, discrete ? MOST_MASSES : count, discrete);
  return bins && bars(bins.edges, bins.counts, bins.width);
}

/** A mark at each quantile that was asked for and lies on the axis. */
export function quantileMarks(quantiles: readonly number[], { domain: [low, high] }: Axis): Layer[] {
  const at = quantiles.filter((x) => x >= low && x <= high);
  return at.length > 0 ? [{ kind: "rule", axis: "x", at, name: "quantile", color: 4 }] : [];
}

/** The data's histogram, where there is one, under the fitted density and its rivals. */
export function densityChart(
  axis: Axis,
  curves: readonly Curve[],
  rows: Sample | undefined,
  quantiles: readonly number[],
): Drawing {
  const { discrete } = curves[0].model;
  const data = rows && !rows.upper ? tallyOf(rows) : undefined;
  const bars = data && histogramLayer(data, axis, discrete);
  // Over two values, a rival's curve says nothing.
  const lines = curves
    .slice(0, discrete && data && data.values.length <= 2 ? 1 : undefined)
    .map((curve, index) => curveLayer(curve, index, axis));
  // A spike of the model may leave the picture, so that the data stays in view.
  const ceiling = bars ? 2 * Math.max(...bars.y) : Infinity;
  const shown = [...(bars?.y ?? []), ...lines[0].y.map((height) => Math.min(height, ceiling))];
  const rivals = Math.min(1.3 * Math.max(...shown), Math.max(...lines.slice(1).flatMap(({ y }) => y)));
  const tails = data && cellWeights(data, [...axis.domain]);
  const outside = tails ? (100 * (tails[0] + tails[2])) / data.total : 0;
  const reading = discrete ? "The probability of each value." : "The area under the curve is probability.";
  const unit = discrete ? "probability" : axis.format === "log" ? "probability per decade" : "density";
  return {
    kind: "layers",
    title: bars ? "The data and the fitted density" : "The fitted density",
    caption: `${bars ? "A good fit follows the tops of the bars." : reading}${outside > 0 ? ` ${outside.toPrecision(2)}% of the data lies outside the picture.` : ""}`,
    x: axis,
    y: heightAxis(unit, [...shown, rivals]),
    layers: [...(bars ? [bars] : []), ...lines, ...quantileMarks(quantiles, axis)],
  };
}

/** The probabilities of the commonest categories. */
export function categoryChart({ name, categories = [] }: Variable, model: Density): Drawing {
  const masses = model.logDensities(range(categories.length)).map(Math.exp);
  const shown = range(categories.length)
    .sort((a, b) => masses[b] - masses[a])
    .slice(0, MOST_CATEGORIES);
  return {
    kind: "balance",
    title: "The fitted probabilities",
    caption:
      shown.length < categories.length
        ? `The ${shown.length} commonest of ${categories.length} values.`
        : "The probability of each value.",
    label: `probability of ${name}`,
    items: shown.map((code) => ({ name: categories[code], value: masses[code] })),
    positive: { color: 0 },
    negative: {},
  };
}
