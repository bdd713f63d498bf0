// What the families of counts have in common.
import type { Summary } from "@densitas/schemas";
import { asCounts } from "../summaries/summary.ts";

/** Whether x is one of 0, 1, 2, … */
export function isCount(x: number): boolean {
  return x >= 0 && Number.isInteger(x);
}

/** The log tails at any number, from those at the counts. */
export function countTails(logTail: (count: number, upper: boolean) => number): (x: number, upper: boolean) => number {
  return (x, upper) => {
    if (x < 0 || x === Infinity) return upper === x < 0 ? 0 : -Infinity;
    return Number.isNaN(x) ? x : logTail(Math.floor(x), upper);
  };
}

/** Takes weighted sums over the distinct values of a summary of counts. */
export function countSums(summary: Summary): (term: (count: number) => number) => number {
  const { values, weights } = asCounts(summary);
  return (term) => {
    let total = 0;
    for (let index = 0; index < values.length; index++) total += weights[index] * term(Number(values[index]));
    return total;
  };
}
