import { maximizeBetween } from "../../numeric/optimize-line.ts";
import type { Curve } from "../../numeric/roots.ts";

/** Log densities closer than this are equal: the sums are no more exact. */
const LEVEL = 1e-9;

/** Points `step` apart that cover all within `reach` of these ascending values. */
export function gridAround(values: Float64Array, reach: number, step: number): number[] {
  const grid: number[] = [];
  let last = -Infinity;
  for (const value of values) {
    const from = Math.max(last + step, value - reach);
    for (let count = 0; count * step <= value + reach - from; count++) grid.push(from + count * step);
    last = grid[grid.length - 1];
  }
  return grid;
}

/** The local maxima that an ascending grid reveals, refined. A flat top gives its middle. */
export function modesOn(grid: ArrayLike<number>, logDensity: Curve): number[] {
  const modes: number[] = [];
  const { length } = grid;
  // The points from `first` on are level with one another; `rising` says that the ones before were lower.
  let [first, level, rising] = [0, -Infinity, false];
  for (let index = 0; index <= length; index++) {
    const value = index < length ? logDensity(grid[index]) : -Infinity;
    if (value === level || Math.abs(value - level) <= LEVEL) continue;
    if (rising && value < level) {
      const x = grid[first] / 2 + grid[index - 1] / 2;
      const [low, high] = [grid[Math.max(first - 1, 0)], grid[Math.min(index, length - 1)]];
      const middle = { x, value: logDensity(x) };
      const top = maximizeBetween(logDensity, low, high, undefined, middle);
      modes.push(top.value > middle.value + 1e-13 ? top.x : x);
    }
    [first, level, rising] = [index, value, value > level];
  }
  return modes;
}
