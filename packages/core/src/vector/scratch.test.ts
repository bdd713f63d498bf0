import { expect, test } from "vitest";
import { toSample } from "../data/convert.ts";
import { product } from "../density/product.ts";
import { poisson } from "../families/list.ts";
import { range, sum } from "../numeric/arrays.ts";
import { withScratch } from "./scratch.ts";

const megabytes = () => withScratch(({ numbers }) => numbers.byteLength / 2 ** 20);

test("a few very long rows take memory in proportion to their cells", () => {
  const row = range(100_000);
  const { columns } = toSample([row, row.map((value) => (value % 2 ? null : -value))]);
  expect(columns.slice(-2).map((column) => [...column])).toEqual([
    [99_998, -99_998],
    [99_999, Number.NaN],
  ]);
  expect(megabytes()).toBeLessThan(100);
});

test("tens of thousands of densities of counts are scored in little memory", () => {
  const factors = range(40).map((index) => poisson({ rate: 1 + index }));
  const joint = product(range(40_000).map((index) => factors[index % 40]));
  // Counts 32 apart share a slot of a small table.
  const counts = [0, 32, 64, 0, 5, 37];
  const scoreOfOne = (count) => sum(factors.map((factor) => factor.logDensity(count)));
  const used = withScratch((scratch) => {
    const start = scratch.top;
    joint.scorer(scratch);
    const reserved = scratch.top - start;
    const scores = product(factors).logDensities(counts.map((count) => factors.map(() => count)));
    expect([...scores]).toEqual(counts.map((count) => expect.closeTo(scoreOfOne(count), 9)));
    return reserved;
  });
  expect(used / 2 ** 20).toBeLessThan(64);
});
