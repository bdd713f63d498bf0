import { itemAt, numberAt, pairFrom } from "./lanes/block";

/** The counter of a row's code in one quarter of the rows. */
function counterOf(codes: usize, row: i32, quarter: i32, counters: usize): usize {
  return itemAt(counters, 4 * <i32>load<u16>(codes + ((<usize>row) << 1)) + quarter);
}

/** Adds 1 to a counter, and gives what it was. */
function advance(counter: usize): i32 {
  const before = load<i32>(counter);
  store<i32>(counter, before + 1);
  return before;
}

/**
 * Sorts the rows by their 16-bit codes, by counting, and writes their 32-bit order. Their number is a multiple of 4: the
 * quarters go side by side, each with its own counters, so that a row need not wait for the one before. The last of a
 * code's four counters is left where its rows end.
 */
export function sortByCode(codes: usize, rows: i32, count: i32, counters: usize, order: usize): void {
  const step = rows >> 2;
  memory.fill(counters, 0, (<usize>count) << 4);
  for (let row = 0; row < step; row++) {
    advance(counterOf(codes, row, 0, counters));
    advance(counterOf(codes, row + step, 1, counters));
    advance(counterOf(codes, row + 2 * step, 2, counters));
    advance(counterOf(codes, row + 3 * step, 3, counters));
  }
  for (let index = 0, start = 0; index < 4 * count; index++) {
    const own = load<i32>(itemAt(counters, index));
    store<i32>(itemAt(counters, index), start);
    start += own;
  }
  for (let row = 0; row < step; row++) {
    store<i32>(itemAt(order, advance(counterOf(codes, row, 0, counters))), row);
    store<i32>(itemAt(order, advance(counterOf(codes, row + step, 1, counters))), row + step);
    store<i32>(itemAt(order, advance(counterOf(codes, row + 2 * step, 2, counters))), row + 2 * step);
    store<i32>(itemAt(order, advance(counterOf(codes, row + 3 * step, 3, counters))), row + 3 * step);
  }
}

/** output[i] = input[order[i]], in a column of any length. It runs on to a multiple of 4. */
export function reorder(input: usize, order: usize, rows: i32, output: usize): void {
  for (const end = numberAt(output, rows); output < end; order += 16, output += 32) {
    v128.store(output, pairFrom(numberAt(input, load<i32>(order)), numberAt(input, load<i32>(order, 4))));
    v128.store(output, pairFrom(numberAt(input, load<i32>(order, 8)), numberAt(input, load<i32>(order, 12))), 16);
  }
}
