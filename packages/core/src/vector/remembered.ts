import type { VectorFormula } from "./lanes.ts";
import type { Scratch } from "./scratch.ts";

/** How many results are remembered; a power of two. */
const SLOTS = 512;

/** f on whole columns, of whole numbers that come again and again: it remembers their results. */
export function remembered(scratch: Scratch, f: (x: number) => number): VectorFormula {
  const table = scratch.reserve(2 * SLOTS);
  let cleared = false;
  const learn = (x: number): number => {
    const at = table / 8 + 2 * (x & (SLOTS - 1));
    if (!cleared || scratch.numbers[at] !== x) {
      const value = f(x);
      scratch.numbers[at] = x;
      scratch.numbers[at + 1] = value;
    }
    return scratch.numbers[at + 1];
  };
  return (lanes, x) => {
    const output = lanes.fresh();
    // A few rows would not repay the clearing of the table.
    if (!cleared && lanes.rows > 4) {
      scratch.view(table, 2 * SLOTS).fill(Number.NaN);
      cleared = true;
    }
    if (cleared) scratch.kernels.recall(x, lanes.rows, table, SLOTS, output);
    else lanes.constant(Number.NaN, output);
    return lanes.repair(output, x, learn);
  };
}
