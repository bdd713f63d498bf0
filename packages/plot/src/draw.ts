import type { Chart } from "@densitas/schemas";
import { type PlotOptions, plot, text } from "@observablehq/plot";
import { balancePlot } from "./balance.ts";
import { layeredPlot } from "./layers.ts";
import { LINE_HEIGHT, legendOf } from "./legend.ts";
import { matrixPlot } from "./matrix.ts";
import { FONT_FAMILY, FONT_SIZE } from "./style.ts";
import { fitted } from "./text.ts";

/** Where and how large to draw. */
export interface DrawOptions {
  /** The page's document, or in Node one from linkedom. */
  readonly document: Document;
  /** In pixels; text keeps its size, and the layout adapts. By default 680. */
  readonly width?: number;
}

function plotOf(chart: Chart, width: number): PlotOptions {
  if (chart.kind === "layers") return layeredPlot(chart, width);
  return chart.kind === "matrix" ? matrixPlot(chart, width) : balancePlot(chart, width);
}

function draw(chart: Chart, { document, width = 680 }: DrawOptions, titled: boolean): SVGSVGElement {
  const { marks = [], height = 0, ...options } = plotOf(chart, width);
  const { marginLeft = 0 } = options;
  const legend = legendOf(chart, width, marginLeft);
  const marginTop = 10 + legend.height + (titled ? 1.5 * LINE_HEIGHT : 0);
  const title = text([fitted(chart.title, 0.78 * width)], {
    frameAnchor: "top-left",
    dx: 4 - marginLeft,
    dy: 8 - marginTop,
    fontSize: 14,
    fontWeight: 600,
  });
  const svg = plot({
    ...options,
    document,
    width,
    height: height - 10 + marginTop,
    marginTop,
    marks: [...marks, ...legend.marks, titled ? title : null],
  }) as SVGSVGElement;
  svg.querySelector("style")?.remove();
  const attributes = { "font-size": String(FONT_SIZE), "font-family": FONT_FAMILY, role: "img", class: "chart" };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  const name = document.createElementNS("http://www.w3.org/2000/svg", "title");
  name.textContent = fitted(`${chart.title}. ${chart.caption}`, Infinity);
  svg.prepend(name);
  return svg;
}

/** A chart for a page, which gives it its title and its text colour. */
export function drawChart(chart: Chart, options: DrawOptions): SVGSVGElement {
  return draw(chart, options, false);
}

/** The text of an SVG file of a chart, with its title, dark on white. */
export function chartFile(chart: Chart, options: DrawOptions): string {
  const svg = draw(chart, options, true);
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("color", "#1c2128");
  const paper = options.document.createElementNS("http://www.w3.org/2000/svg", "rect");
  for (const [name, value] of Object.entries({ width: "100%", height: "100%", fill: "white" }))
    paper.setAttribute(name, value);
  svg.firstElementChild?.after(paper);
  return `${svg.outerHTML.replaceAll("&nbsp;", "&#160;")}\n`;
}
