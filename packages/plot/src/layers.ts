import type { Layer, LayeredChart } from "@densitas/schemas";
import { area, curveLinear, curveStepAfter, line } from "d3-shape";
import { AXIS_HEIGHT, acrossAxis, layOutAxis, upAxis } from "./axes.ts";
import { contourPaths } from "./contours.ts";
import { lineMark, pointMarks } from "./marks.ts";
import { colorOf } from "./style.ts";
import { type Body, element, type Frame, moved } from "./svg.ts";

/** The frame, and where in it a value of each axis lies. */
interface Canvas extends Frame {
  x(value: number): number;
  y(value: number): number;
}

type Point = [number, number];

function isPlaced(point: readonly number[]): boolean {
  return !point.some(Number.isNaN);
}

function curveMarks({ color, style }: Layer & { kind: "line" }, points: Point[], { height }: Frame): string {
  const curve = style === "steps" ? curveStepAfter : curveLinear;
  const stroke = lineMark(line().defined(isPlaced).curve(curve).digits(1)(points) ?? "", color, style === "dashed");
  if (style !== "filled") return stroke;
  const d = area().defined(isPlaced).y0(height).digits(1)(points) ?? "";
  return element("path", { d, fill: colorOf(color), "fill-opacity": 0.18 }) + stroke;
}

function barMarks(layer: Layer & { kind: "bars" }, { x, y, height }: Canvas): string {
  const bars = layer.y.flatMap((value, index) => {
    const [left, right, top] = [x(layer.left[index]), x(layer.right[index]), y(value)];
    if (!(top < height && left < right)) return [];
    const gap = right - left > 4 ? 0.5 : 0;
    return element("rect", { x: left + gap, y: top, width: right - left - 2 * gap, height: height - top });
  });
  return element("g", { fill: colorOf(layer.color), "fill-opacity": 0.4 }, bars.join(""));
}

function marksOf(layer: Layer, canvas: Canvas): string {
  const { x, y, width, height } = canvas;
  const fill = colorOf(layer.color);
  switch (layer.kind) {
    case "line":
    case "points": {
      const points = layer.x.map((value, index): Point => [x(value), y(layer.y[index])]);
      if (layer.kind === "line") return curveMarks(layer, points, canvas);
      return pointMarks(points.filter(isPlaced), layer.color, points.length < 40 ? 3.5 : 2.4);
    }
    case "bars":
      return barMarks(layer, canvas);
    case "rule": {
      const places = layer.at.map(layer.axis === "x" ? x : y).filter(Number.isFinite);
      const rules = places.map((at) =>
        layer.axis === "x" ? `M${at.toFixed(1)},0V${height}` : `M0,${at.toFixed(1)}H${width}`,
      );
      return lineMark(rules.join(""), layer.color, true);
    }
    case "contours":
      return contourPaths(layer.grid, layer.levels, canvas)
        .map((d) => element("path", { d, fill, "fill-opacity": 0.09, stroke: fill, "stroke-width": 1.25 }))
        .join("");
    case "region":
      return element("path", {
        d: contourPaths(layer.grid, [0.5], canvas, 0.7)[0],
        fill,
        "fill-opacity": 0.2,
        stroke: fill,
        "stroke-opacity": 0.45,
      });
  }
}

/** A chart of layers between two axes. */
export function layeredBody(chart: LayeredChart, fullWidth: number): Body {
  const height = Math.round(Math.max(180, Math.min(340, 0.66 * fullWidth - 60)));
  const up = layOutAxis(chart.y, height, "up");
  const left = Math.ceil(up.widest) + 32;
  const right = Math.max(12, Math.ceil(layOutAxis(chart.x, fullWidth - left - 12, "across").widest / 2));
  const frame = { left, width: fullWidth - left - (chart.x.categories ? 12 : right), height };
  const across = layOutAxis(chart.x, frame.width, "across");
  const canvas = { ...frame, x: across.place, y: (value: number) => height - up.place(value) };
  // A nested picture clips what it holds, and needs no id that two charts on one page might share.
  const clipped = element(
    "svg",
    { width: frame.width, height },
    ...chart.layers.map((layer) => marksOf(layer, canvas)),
  );
  return {
    height: height + AXIS_HEIGHT,
    markup: moved([left, 0], upAxis(up, frame), clipped, acrossAxis(across, frame)),
  };
}
