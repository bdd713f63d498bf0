import type { MatrixChart } from "@densitas/schemas";
import { gridLines } from "./axes.ts";
import { colorOf, FONT_SIZE } from "./style.ts";
import { type Body, element, label, moved, pixels, uprightLabel } from "./svg.ts";
import { fitted, fittedApart, numberText, widthOf } from "./text.ts";

/** The markup of those labels that have room, where each cell is this large. */
function spaced(names: readonly string[], room: number, write: (name: string, middle: number) => string): string[] {
  return names.flatMap((name, index) =>
    index % Math.ceil(FONT_SIZE / room) === 0 ? write(name, (index + 0.5) * room) : [],
  );
}

/** A table of counts, shaded by their share of each row. */
export function matrixBody({ rows, columns, counts }: MatrixChart, fullWidth: number): Body {
  const [rowNames, columnNames] = [rows, columns].map(({ names }) => fittedApart(names, fullWidth / 4));
  const widest = (names: readonly string[]): number => Math.ceil(Math.max(...names.map(widthOf)));
  const left = widest(rowNames) + 30;
  const width = fullWidth - left - 12;
  const cellWidth = width / columnNames.length;
  const cellHeight = Math.min(72, Math.max(cellWidth, Math.min(FONT_SIZE + 4, 600 / rowNames.length)));
  const height = Math.round(cellHeight * rowNames.length);
  const upright = widest(columnNames) + 6 > cellWidth;
  const below = 32 + (upright ? widest(columnNames) : FONT_SIZE);
  const cells = counts.flatMap((row, down) => {
    const total = row.reduce((sum, count) => sum + count, 0);
    return row.flatMap((count, across) => {
      if (!(count > 0)) return [];
      const [x, y, text] = [across * cellWidth, down * cellHeight, numberText(count, 7)];
      const shade = { fill: colorOf(0), "fill-opacity": 0.1 + (0.55 * count) / total };
      const cell = element("rect", { x, y, width: cellWidth, height: cellHeight, ...shade });
      const fits = widthOf(text) <= cellWidth && FONT_SIZE <= cellHeight;
      return fits ? [cell, label(text, [x + cellWidth / 2, y + cellHeight / 2], "middle")] : cell;
    });
  });
  const markup = moved(
    [left, 0],
    gridLines([
      `M0,${height}H${width}V0`,
      ...rowNames.map((_, row) => `M0,${pixels(row * cellHeight)}H${width}`),
      ...columnNames.map((_, column) => `M${pixels(column * cellWidth)},0V${height}`),
    ]),
    cells.join(""),
    ...spaced(rowNames, cellHeight, (name, y) => label(name, [-6, y], "end")),
    ...spaced(columnNames, cellWidth, (name, x) =>
      upright ? uprightLabel(name, [x, height + 6], "end") : label(name, [x, height + 13], "middle"),
    ),
    uprightLabel(fitted(rows.label, height), [10 - left, height / 2], "middle"),
    label(fitted(columns.label, width), [width / 2, height + below - 10], "middle"),
  );
  return { height: height + below, markup };
}
