import type { Grid, Layer, LayeredChart } from "@densitas/schemas";
import {
  areaY,
  type ContourOptions,
  contour,
  dot,
  gridY,
  line,
  type Markish,
  type PlotOptions,
  rectY,
  ruleX,
  ruleY,
} from "@observablehq/plot";
import { layOutAxis } from "./axes.ts";
import { colorOf, symbolOf } from "./style.ts";

function gridMark({ width, height, values }: Grid, { x, y }: LayeredChart, options: ContourOptions): Markish {
  const [[x1, x2], [y1, y2]] = [x.domain, y.domain];
  return contour(values as number[], {
    width,
    height,
    x1,
    x2,
    y1,
    y2,
    value: values as number[],
    clip: true,
    ...options,
  });
}

/** SVG renderers fail on coordinates far outside the picture. */
function near(values: readonly number[], { domain: [low, high], format }: LayeredChart["y"]): number[] {
  const [least, most] = format === "log" ? [low * (low / high), high * (high / low)] : [2 * low - high, 2 * high - low];
  return values.map((value) => Math.max(least, Math.min(most, value)));
}

function marksOf(layer: Layer, chart: LayeredChart): Markish {
  const color = colorOf(layer.color);
  const floor = chart.y.domain[0];
  switch (layer.kind) {
    case "line": {
      const [x, y] = [layer.x, near(layer.y, chart.y)];
      const dashed = layer.style === "dashed";
      return [
        layer.style === "filled" ? areaY(x, { x, y1: floor, y2: y, fill: color, fillOpacity: 0.18, clip: true }) : null,
        line(x, {
          x,
          y,
          stroke: color,
          strokeWidth: dashed ? 1.5 : 2.25,
          strokeDasharray: dashed ? "5 4" : undefined,
          curve: layer.style === "steps" ? "step-after" : "linear",
          clip: true,
        }),
      ];
    }
    case "points": {
      const few = layer.x.length < 40;
      const style = { fill: color, fillOpacity: few ? 1 : 0.7, r: few ? 3.5 : 2.4, symbol: symbolOf(layer.color) };
      return dot(layer.x, { x: layer.x, y: near(layer.y, chart.y), ...style, clip: true });
    }
    case "bars": {
      const inset = layer.y.length < 80 ? 0.5 : 0;
      const sides = { x1: layer.left, x2: layer.right, y1: floor, y2: near(layer.y, chart.y) };
      return rectY(layer.y, {
        ...sides,
        fill: color,
        fillOpacity: 0.4,
        insetLeft: inset,
        insetRight: inset,
        clip: true,
      });
    }
    case "rule":
      return (layer.axis === "x" ? ruleX : ruleY)(layer.at, {
        stroke: color,
        strokeWidth: 1.5,
        strokeDasharray: "5 4",
        clip: true,
      });
    case "contours":
      return gridMark(layer.grid, chart, {
        thresholds: [...layer.levels],
        fill: color,
        fillOpacity: 0.09,
        stroke: color,
        strokeWidth: 1.25,
      });
    case "region":
      return gridMark(layer.grid, chart, { thresholds: [0.5], blur: 1, fill: color, fillOpacity: 0.2, stroke: "none" });
  }
}

/** The scales, margins and marks of a chart of layers. */
export function layeredPlot(chart: LayeredChart, width: number): PlotOptions {
  const height = Math.round(Math.max(230, Math.min(400, 0.6 * width)));
  const y = layOutAxis(chart.y, height - 50, "up");
  const marginLeft = Math.ceil(y.widest) + 32;
  const x = layOutAxis(chart.x, width - marginLeft - 20, "across");
  return {
    height,
    marginLeft,
    marginRight: chart.x.categories ? 12 : Math.max(12, Math.ceil(x.widest / 2)),
    marginBottom: 42,
    x: { ...x.scale, line: true },
    y: y.scale,
    marks: [gridY(y.scale.ticks as number[]), ...chart.layers.map((layer) => marksOf(layer, chart))],
  };
}
