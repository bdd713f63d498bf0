import type { Sample } from "@densitas/core";
import { curveQuantile, heightAt, range, sampleCdf, thinnedInRuns, totalWeight } from "@densitas/core/internal";
import type { Axis, Layer } from "@densitas/schemas";
import { paddedAxis, pointsAlong } from "./axes.ts";
import { type Curve, quantileMarks } from "./density.ts";
import type { Drawing } from "./picture.ts";

type Line = Layer & { kind: "line" };

const CURVE_NAMES = { empirical: "data", "kaplan-meier": "Kaplan-Meier", turnbull: "Turnbull" };
const MOST_QUANTILES = 300;

/** The data's distribution function beside the models', with a mark at each quantile that was asked for. */
export function cdfChart(
  axis: Axis,
  curves: readonly Curve[],
  rows: Sample | undefined,
  quantiles: readonly number[],
): Drawing {
  const x = pointsAlong(axis, 600);
  const lines = curves.flatMap(({ name, model: { cdf, discrete } }, color): Line[] => {
    const style = color > 0 ? "dashed" : discrete ? "steps" : undefined;
    return cdf ? [{ kind: "line", name, color, x, y: x.map((value) => cdf(value)), style }] : [];
  });
  const observed = rows && sampleCdf(thinnedInRuns(rows), 1e-5);
  const steps: Line | undefined = observed && {
    kind: "line",
    name: CURVE_NAMES[observed.method],
    x,
    y: x.map((value) => heightAt(observed, value)),
    style: "steps",
  };
  const highest = Math.max(...lines[0].y, ...(steps?.y ?? []));
  return {
    kind: "layers",
    title: "The distribution function",
    caption: rows?.upper
      ? "The steps allow for the censored rows; a good fit runs through them."
      : "The share of values at or below each point.",
    x: axis,
    y: { label: "share at or below", domain: [0, Math.min(1.02, 1.15 * highest) || 1], format: "percent" },
    layers: [...(steps ? [steps] : []), ...lines, ...quantileMarks(quantiles, axis)],
  };
}

/** The data's quantiles against the model's. They crowd toward the ends, where fits go wrong. */
export function quantileChart(axis: Axis, quantile: (p: number) => number, rows: Sample): Drawing {
  const curve = sampleCdf(thinnedInRuns(rows), 1e-5);
  const n = Math.max(rows.size, Math.round(totalWeight(rows)));
  const end = Math.log(2 * n - 1);
  const spread = (index: number): number =>
    Math.floor(n / (1 + Math.exp(end * (1 - (2 * index) / (MOST_QUANTILES - 1)))));
  const ranks = n <= MOST_QUANTILES ? range(n) : [...new Set(range(MOST_QUANTILES).map(spread))];
  const points = ranks
    .map((rank) => (rank + 0.5) / n)
    .map((p) => [quantile(p), curveQuantile(curve, p)])
    .filter((point) => point.every((value) => Number.isFinite(value) && (axis.format !== "log" || value > 0)));
  if (points.length === 0) return undefined;
  const [low, high] = [Math.min(...points.flat()), Math.max(...points.flat())];
  const scale: Axis =
    axis.format === "log" ? { ...axis, domain: [low / 1.3, high * 1.3] } : paddedAxis(axis.label, [low, high]);
  return {
    kind: "layers",
    title: "Quantile against quantile",
    caption: "Points on the line mean that the model fits there. Look at the ends.",
    x: { ...scale, label: "quantile of the model" },
    y: { ...scale, label: "quantile of the data" },
    layers: [
      { kind: "line", x: scale.domain, y: scale.domain, style: "dashed" },
      { kind: "points", color: 0, x: points.map(([x]) => x), y: points.map(([, y]) => y) },
    ],
  };
}
