import type { Density, Sample, Variable } from "@densitas/core";
import { gather, range, sum, toSample } from "@densitas/core/internal";
import type { Axis, Layer } from "@densitas/schemas";
import { ignoredColumns } from "../fit/ignored.ts";
import { finiteTally, gridOver, paddedAxis, shownRange, spreadRows, stretchAt, valueAxis } from "./axes.ts";
import type { Drawing } from "./picture.ts";

const [WIDTH, HEIGHT] = [96, 72];
const MASSES = [0.99, 0.9, 0.75, 0.5, 0.25];

/** The axis that shows most of a column's values. */
export function columnAxis({ name }: Variable, values: Float64Array): Axis {
  const data = finiteTally(values);
  const axis = valueAxis(name, data);
  return axis.format === "log" ? axis : paddedAxis(name, shownRange(data), 0.12);
}

/** The points of two columns in these rows. */
export function pointLayer([x, y]: readonly Float64Array[], rows: ArrayLike<number>): Layer & { kind: "points" } {
  return { kind: "points", x: [...gather(x, rows)], y: [...gather(y, rows)] };
}

/** The heights above which lie these shares of the grid's mass. */
function levelsOf(logs: Float64Array): number[] {
  const sorted = logs.filter(Number.isFinite).sort().reverse();
  const masses = sorted.map((log) => Math.exp(log - sorted[0]));
  const total = sum(masses);
  let inside = 0;
  const shares = masses.map((mass) => {
    inside += mass / total;
    return inside;
  });
  return [...new Set(MASSES.flatMap((mass) => sorted[shares.findIndex((share) => share >= mass)] ?? []))];
}

/** The contours of two variables, with the others integrated out, over the rows or over draws from the model. */
export function contourChart(
  model: Density,
  variables: readonly Variable[],
  axes: readonly number[],
  rows?: Sample,
): Drawing {
  const kept = axes.toSorted((a, b) => a - b);
  const pair = variables.length === 2 ? model : model.marginal?.(kept);
  const shown = rows ?? (model.draw && toSample(model.draw(2000)));
  if (!pair || !shown) return undefined;
  const columns = axes.map((index) => shown.columns[index]);
  const spread = spreadRows(shown, 20_000);
  const [x, y] = range(2).map((at) => columnAxis(variables[axes[at]], gather(columns[at], spread)));
  const flat = axes.find((axis) => ignoredColumns(model).includes(axis));
  if (flat !== undefined) {
    const caption = `There are no contours, since ${variables[flat].name} is constant or follows from other columns.`;
    return { kind: "layers", title: "The rows", caption, x, y, layers: [pointLayer(columns, spreadRows(shown))] };
  }
  const cells = gridOver(x, y, WIDTH, HEIGHT);
  const logs = pair
    .logDensities({ columns: axes[0] < axes[1] ? cells : cells.toReversed() })
    .map((log, cell) => log + Math.log(stretchAt(x, cells[0][cell]) * stretchAt(y, cells[1][cell])));
  const levels = levelsOf(logs);
  const percents = MASSES.map((mass) => 100 * mass).reverse();
  const grid = {
    width: WIDTH,
    height: HEIGHT,
    values: Array.from(logs, (log) => Math.max(levels[0] - 20, Math.min(log, 1e300))),
  };
  return {
    kind: "layers",
    title: "Contours of the fitted density",
    caption: `From the inside out they hold ${percents.join(", ")}% of the mass in view.${variables.length > 2 ? " The other columns are integrated out." : ""}`,
    x,
    y,
    layers: [{ kind: "contours", color: 0, grid, levels }, ...(rows ? [pointLayer(columns, spreadRows(rows))] : [])],
  };
}
