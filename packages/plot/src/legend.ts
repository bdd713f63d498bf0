import type { Chart, Layer } from "@densitas/schemas";
import { dot, type Markish, text } from "@observablehq/plot";
import { colorOf, symbolOf } from "./style.ts";
import { fitted, widthOf } from "./text.ts";

export const LINE_HEIGHT = 19;
const SWATCH_WIDTH = 22;
const MOST_ENTRIES = 30;

type Entry = Pick<Layer, "name" | "color" | "kind"> & { readonly style?: string };

function entriesOf(chart: Chart): Entry[] {
  if (chart.kind === "matrix") return [];
  if (chart.kind === "balance") return [chart.positive, chart.negative].map((side) => ({ ...side, kind: "bars" }));
  return chart.layers.filter(({ name }) => name !== undefined).slice(0, MOST_ENTRIES);
}

function swatch({ kind, color, style }: Entry, dx: number, dy: number): Markish {
  const place = { frameAnchor: "top-left", dx: dx + 8, dy, fill: colorOf(color) } as const;
  if (kind === "points") return dot([0], { ...place, r: 3.5, symbol: symbolOf(color) });
  if (kind === "bars" || kind === "region") return dot([0], { ...place, r: 6.5, symbol: "square", fillOpacity: 0.55 });
  const dashes = kind === "rule" || style === "dashed" ? [-8, 2] : [-8, -3, 2];
  const dash = {
    draw(path: CanvasPath): void {
      for (const start of dashes) path.rect(start, -1, 6, 2.25);
    },
  };
  return dot([0], { ...place, symbol: dash });
}

/** The legend, in rows above the plot, inside the SVG so that a saved picture has it too. */
export function legendOf(chart: Chart, width: number, marginLeft: number): { marks: Markish[]; height: number } {
  let [left, row] = [0, 0];
  const placed = entriesOf(chart).map((entry) => {
    const name = fitted(entry.name ?? "", width - SWATCH_WIDTH - 16);
    const length = SWATCH_WIDTH + widthOf(name) + 12;
    if (left > 0 && left + length > width) [left, row] = [0, row + 1];
    left += length;
    return { entry, name, dx: left - length + 4 - marginLeft, row };
  });
  const rows = placed.length > 0 ? row + 1 : 0;
  const marks = placed.flatMap(({ entry, name, dx, row: at }) => {
    const dy = (at - rows) * LINE_HEIGHT;
    return [
      swatch(entry, dx, dy),
      text([name], { frameAnchor: "top-left", dx: dx + SWATCH_WIDTH, dy, lineAnchor: "middle" }),
    ];
  });
  return { marks, height: rows * LINE_HEIGHT };
}
