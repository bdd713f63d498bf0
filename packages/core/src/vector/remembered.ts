import type { VectorFormula } from "./lanes.ts";
import type { Scratch } from "./scratch.ts";

/** The bytes of scratch memory beyond which tables are small: a classifier has one for each class and column. */
const CROWDED = 2 ** 25;

/** f on whole columns, of whole numbers that come again and again: it remembers their results. */
export function remembered(scratch: Scratch, f: (x: number) => number): VectorFormula {
  const slots = scratch.top < CROWDED ? 512 : 32;
  const table = scratch.reserve(2 * slots);
  let cleared = false;
  const learn = (x: number): number => {
    const at = table / 8 + 2 * (x & (slots - 1));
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
      scratch.view(table, 2 * slots).fill(Number.NaN);
      cleared = true;
    }
    if (cleared) scratch.kernels.recall(x, lanes.rows, table, slots, output);
    else lanes.constant(Number.NaN, output);
    return lanes.repair(output, x, learn);
  };
}
