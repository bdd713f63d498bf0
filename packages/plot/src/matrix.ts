import type { MatrixChart } from "@densitas/schemas";
import { cell, type PlotOptions, text } from "@observablehq/plot";
import { colorOf, FONT_SIZE } from "./style.ts";
import { fitted, numberText, widthOf } from "./text.ts";

/** The scales, margins and marks of a shaded table of counts. Labels that have no room are left out. */
export function matrixPlot({ rows, columns, counts }: MatrixChart, width: number): PlotOptions {
  const label = (name: string): string => fitted(name, width / 4);
  const widest = (names: readonly string[]): number =>
    Math.ceil(Math.max(...names.map((name) => widthOf(label(name)))));
  const marginLeft = widest(rows.names) + 32;
  const cellWidth = (width - marginLeft - 12) / columns.names.length;
  const cellHeight = Math.min(56, Math.max(cellWidth, Math.min(FONT_SIZE + 4, 600 / rows.names.length)));
  const upright = widest(columns.names) + 6 > cellWidth;
  const marginBottom = 30 + (upright ? widest(columns.names) : FONT_SIZE);
  const spaced = (names: readonly string[], room: number): number[] =>
    names.map((_, index) => index).filter((index) => index % Math.ceil(FONT_SIZE / room) === 0);
  const axis = ({ label: title, names }: MatrixChart["rows"], room: number): PlotOptions["x"] => ({
    type: "band",
    domain: names.map((_, index) => index),
    ticks: spaced(names, room),
    tickFormat: (index: number) => label(names[index]),
    tickSize: 0,
    label: fitted(title, width),
    padding: 0,
    round: false,
  });
  const cells = counts.flatMap((row, y) => {
    const total = row.reduce((sum, count) => sum + count, 0);
    return row.flatMap((count, x) =>
      count > 0 ? { x, y, shade: 0.1 + (0.55 * count) / total, text: numberText(count, 7) } : [],
    );
  });
  return {
    height: Math.round(cellHeight * rows.names.length) + marginBottom + 10,
    marginLeft,
    marginRight: 12,
    marginBottom,
    x: { ...axis(columns, cellWidth), tickRotate: upright ? -90 : 0, labelOffset: marginBottom - 6 },
    y: axis(rows, cellHeight),
    opacity: { type: "identity" },
    marks: [
      cell(cells, { x: "x", y: "y", fill: colorOf(0), fillOpacity: "shade", inset: Math.min(1, cellWidth / 10) }),
      text(
        cells.filter((each) => widthOf(each.text) <= cellWidth),
        { x: "x", y: "y", text: "text" },
      ),
    ],
  };
}
