import type { Grid } from "@densitas/schemas";
import { blur2 } from "d3-array";
import { contours } from "d3-contour";
import type { Frame } from "./svg.ts";

/** The cells added on each side. A contour closes along the grid's edge, which this puts out of sight. */
const BORDER = 2;

/** For each level, the outline of where the grid is at least that high. `blur` rounds off a grid of 0 and 1. */
export function contourPaths(grid: Grid, levels: readonly number[], frame: Frame, blur = 0): string[] {
  const [width, height] = [grid.width + 2 * BORDER, grid.height + 2 * BORDER];
  const inside = (index: number, count: number): number => Math.max(0, Math.min(count - 1, index - BORDER));
  const data: number[] = [];
  for (let row = 0; row < height; row++) {
    const first = inside(row, grid.height) * grid.width;
    for (let column = 0; column < width; column++) data.push(grid.values[first + inside(column, grid.width)]);
  }
  blur2({ data, width, height }, blur);
  const point = ([x, y]: readonly number[]): string =>
    `${(((x - BORDER) / grid.width) * frame.width).toFixed(1)},${((1 - (y - BORDER) / grid.height) * frame.height).toFixed(1)}`;
  const { contour } = contours().size([width, height]);
  return levels.map((level) =>
    contour(data, level)
      .coordinates.flat()
      .map((ring) => `M${ring.map(point).join("L")}Z`)
      .join(""),
  );
}
