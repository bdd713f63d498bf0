import type { Chart } from "@densitas/schemas";
import { balanceBody } from "./balance.ts";
import { layeredBody } from "./layers.ts";
import { legendOf } from "./legend.ts";
import { matrixBody } from "./matrix.ts";
import { FONT_FAMILY, FONT_SIZE } from "./style.ts";
import { type Body, element, label, moved } from "./svg.ts";
import { escaped, fitted } from "./text.ts";

/** How large to draw. */
export interface DrawOptions {
  /** In pixels; text keeps its size, and the layout adapts. By default 680. */
  readonly width?: number;
}

const DEFAULT_WIDTH = 680;
const FILE_MARGIN = 12;
const TITLE_HEIGHT = 28;

function bodyOf(chart: Chart, width: number): Body {
  if (chart.kind === "layers") return layeredBody(chart, width);
  return chart.kind === "matrix" ? matrixBody(chart, width) : balanceBody(chart, width);
}

function withLegend(chart: Chart, width: number): Body {
  const [legend, body] = [legendOf(chart, width), bodyOf(chart, width)];
  const top = legend.height + 10;
  return { height: top + body.height, markup: legend.markup + moved([0, top], body.markup) };
}

function picture(chart: Chart, width: number, { height, markup }: Body, color?: string): string {
  const size = { width, height, viewBox: `0 0 ${width} ${height}` };
  const text = { "font-size": FONT_SIZE, "font-family": FONT_FAMILY, fill: "currentColor", color };
  const name = element("title", {}, escaped(fitted(`${chart.title}. ${chart.caption}`, Infinity)));
  return element(
    "svg",
    { xmlns: "http://www.w3.org/2000/svg", role: "img", class: "chart", ...size, ...text },
    name,
    markup,
  );
}

/** The SVG markup of a chart for a page, which gives it its title and its text colour. */
export function drawChart(chart: Chart, { width = DEFAULT_WIDTH }: DrawOptions = {}): string {
  return picture(chart, width, withLegend(chart, width));
}

/** The text of an SVG file of a chart, with its title, dark on white. */
export function chartFile(chart: Chart, { width = DEFAULT_WIDTH }: DrawOptions = {}): string {
  const inner = width - 2 * FILE_MARGIN;
  const body = withLegend(chart, inner);
  const paper = element("rect", { width: "100%", height: "100%", fill: "white" });
  const title = label(fitted(chart.title, 0.78 * inner), [4, 10], "start", { "font-size": 14, "font-weight": 600 });
  const markup = paper + moved([FILE_MARGIN, FILE_MARGIN], title, moved([0, TITLE_HEIGHT], body.markup));
  return `${picture(chart, width, { height: body.height + TITLE_HEIGHT + 2 * FILE_MARGIN, markup }, "#1c2128")}\n`;
}
