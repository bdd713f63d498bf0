import type { Chart, Layer } from "@densitas/schemas";
import { lineMark, pointMarks } from "./marks.ts";
import { colorOf } from "./style.ts";
import { type Body, element, label, moved } from "./svg.ts";
import { fittedApart, widthOf } from "./text.ts";

const LINE_HEIGHT = 19;
const SWATCH_WIDTH = 20;
const MOST_ENTRIES = 50;

type Entry = Pick<Layer, "name" | "color" | "kind"> & { readonly style?: string };

function entriesOf(chart: Chart): readonly Entry[] {
  if (chart.kind === "matrix") return [];
  return chart.kind === "layers"
    ? chart.layers
    : [chart.positive, chart.negative].map((side) => ({ ...side, kind: "bars" }));
}

function swatch({ kind, color, style }: Entry): string {
  if (kind === "points") return pointMarks([[8, 0]], color, 3.5);
  if (kind === "bars" || kind === "region")
    return element("rect", { x: 2, y: -6, width: 12, height: 12, fill: colorOf(color), "fill-opacity": 0.55 });
  return lineMark("M1,0H15", color, kind === "rule" || style === "dashed");
}

/** The legend, in rows. It lies inside the SVG, so that a saved picture has it too. */
export function legendOf(chart: Chart, width: number): Body {
  const entries = entriesOf(chart)
    .filter(({ name }) => name !== undefined)
    .slice(0, MOST_ENTRIES);
  const longest = (entries.length > 6 ? width / 2 : width) - SWATCH_WIDTH - 16;
  const names = fittedApart(
    entries.map(({ name = "" }) => name),
    longest,
  );
  let [left, row] = [0, 0];
  const placed = entries.map((entry, index) => {
    const name = names[index];
    const length = SWATCH_WIDTH + widthOf(name) + 10;
    if (left > 0 && left + length > width) [left, row] = [0, row + 1];
    left += length;
    return moved(
      [left - length + 4, (row + 0.5) * LINE_HEIGHT],
      swatch(entry),
      label(name, [SWATCH_WIDTH, 0], "start"),
    );
  });
  return { markup: placed.join(""), height: placed.length > 0 ? (row + 1) * LINE_HEIGHT : 0 };
}
