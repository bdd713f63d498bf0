import fc from "fast-check";
import { expect, test } from "vitest";
import { allWithin } from "../data/missing.ts";
import { gaussian } from "../gaussian/multivariate-normal.ts";
import { range, sum } from "../numeric/arrays.ts";
import { draws, randomSource } from "../numeric/random.ts";
import { meanOf, mergeMoments, summarizeMoments } from "../summaries/moments.ts";
import { STRIDE, withScratch } from "./scratch.ts";

const shape = fc.record({
  rows: fc.integer({ min: 1, max: 2300 }),
  width: fc.integer({ min: 1, max: 13 }),
  seed: fc.nat(),
});

function mapped(kernel, values) {
  return withScratch((scratch) => {
    const results = new Float64Array(values.length);
    scratch.eachBlock([Float64Array.from(values)], (block, rows, start) => {
      scratch.kernels[kernel](block, rows, block);
      scratch.unload(block, rows, results, start);
    });
    return [...results];
  });
}

test.each([
  ["exponentials", Math.exp, (u) => 1400 * u - 700],
  ["exponentials", Math.exp, (u) => 2 * u - 1],
  ["logarithms", Math.log, (u) => Math.exp(1450 * u - 742)],
  ["logarithms", Math.log, (u) => 0.5 + u],
  ["logarithmsOfOnePlus", Math.log1p, (u) => Math.exp(100 * u - 60)],
])("%s are right to the last digits", (kernel, reference, spread) => {
  const values = draws(5000, randomSource(3)).map(spread);
  const errors = mapped(kernel, values).map((value, index) => Math.abs(value / reference(values[index]) - 1));
  expect(Math.max(...errors)).toBeLessThan(5e-16);
});

test("exp and log at the ends of their ranges", () => {
  expect(mapped("exponentials", [-Infinity, -800, 0, 800, Infinity, Number.NaN])).toEqual([
    0,
    0,
    1,
    Infinity,
    Infinity,
    Number.NaN,
  ]);
  expect(mapped("logarithms", [0, 1, Infinity, -1])).toEqual([-Infinity, 0, Infinity, Number.NaN]);
  expect(mapped("logarithmsOfOnePlus", [0, -1, Infinity])).toEqual([0, -Infinity, Infinity]);
});

test("a log does not depend on the value beside it", () => {
  const values = [...draws(500, randomSource(4))];
  for (const odd of [0, -1, Number.NaN, Infinity]) {
    const between = values.flatMap((value) => [value, odd]);
    expect(mapped("logarithms", between).filter((_, row) => row % 2 === 0)).toEqual(mapped("logarithms", values));
  }
});

test("log-sum-exp neither overflows nor turns infinities into NaN", () => {
  const [sums, shares] = withScratch((scratch) => {
    const [block, output] = [scratch.block(2), scratch.block(1)];
    const columns = [Float64Array.of(1000, -1e5, -Infinity, -Infinity), Float64Array.of(1000, -1e5, 2, -Infinity)];
    scratch.loadBlock(columns, 0, 4, block);
    scratch.kernels.logSumExp(block, 2, 4, scratch.store([0, Math.log(3)]), output);
    return [[...scratch.view(output, 4)], [...scratch.view(block + STRIDE, 3)]];
  });
  const close = (value) => expect.closeTo(value, 9);
  expect(sums).toEqual([...[1000 + Math.log(4), Math.log(4) - 1e5, 2 + Math.log(3)].map(close), -Infinity]);
  expect(shares).toEqual([0.75, 0.75, 1].map(close));
});

test("moments of any shape equal the two-pass sums, whole or merged", () => {
  fc.assert(
    fc.property(shape, fc.boolean(), ({ rows, width, seed }, weighted) => {
      const random = randomSource(seed);
      const columns = range(width).map((index) => draws(rows + 1, () => 100 * index + random()));
      const weights = weighted ? draws(rows + 1, () => 0.1 + random()) : undefined;
      const total = (cell) => sum(range(rows + 1).map((row) => (weights?.[row] ?? 1) * cell(row)));
      const mean = columns.map((column) => total((row) => column[row]) / total(() => 1));
      const part = (start, end) =>
        summarizeMoments({
          columns: columns.map((column) => column.subarray(start, end)),
          weights: weights?.subarray(start, end),
        });
      const cut = Math.ceil(rows / 3);
      for (const moments of [part(0), mergeMoments(part(0, cut), part(cut))]) {
        expect(meanOf(moments)).toEqual(mean.map((value) => expect.closeTo(value, 9)));
        expect(moments.min).toEqual(columns.map((column) => Math.min(...column)));
        expect(moments.max).toEqual(columns.map((column) => Math.max(...column)));
        const scatter = columns.map((a, i) =>
          columns.map((b, j) =>
            expect.closeTo(
              total((row) => (a[row] - mean[i]) * (b[row] - mean[j])),
              9,
            ),
          ),
        );
        expect(moments.scatter).toEqual(scatter);
      }
    }),
  );
});

test.each([
  ["a steady drift", (row) => 1e12 + row, () => 1],
  ["a far first row", (row) => (row === 0 ? -1e9 : row % 7), () => 1],
  ["a late jump", (row) => (row < 2600 ? 0 : 1e9) + (row % 3), () => 1],
  ["weights that keep growing", (row) => row, (row) => 2 ** Math.floor(row / 100)],
  [
    "a heavy cluster far from the light rows before it",
    (row) => (row < 2000 ? 0 : 1e8) + (row % 5),
    (row) => (row < 2000 ? 1 : 2 ** 70),
  ],
])("the scatter keeps its digits under %s", (_name, valueAt, weightAt) => {
  const rows = range(5000);
  // Whole numbers have an exact scatter: (W Σ w x² − (Σ w x)²) / W.
  const total = (power) => rows.reduce((all, row) => all + BigInt(weightAt(row)) * BigInt(valueAt(row)) ** power, 0n);
  const exact = Number(total(0n) * total(2n) - total(1n) ** 2n) / Number(total(0n));
  const values = Float64Array.from(rows, valueAt);
  const columns = [values, values.map((value) => -2 * value)];
  const { scatter } = summarizeMoments({ columns, weights: Float64Array.from(rows, weightAt) });
  expect(scatter.flat().map((cell) => cell / exact)).toEqual([1, -2, -2, 4].map((value) => expect.closeTo(value, 12)));
});

test.each([1, 200, 256, 700])("%i far rows of next to no weight leave the moments of the others", (light) => {
  const values = new Float64Array(light + 900).map((_, row) => (row < light ? 1e30 * (1 + row) : row % 3));
  const moments = summarizeMoments({ columns: [values], weights: values.map((_, row) => (row < light ? 1e-90 : 1)) });
  expect(meanOf(moments)[0]).toBeCloseTo(1, 12);
  expect(moments.scatter[0][0]).toBeCloseTo(600, 9);
});

test("a check of the range finds one odd value in any place", () => {
  fc.assert(
    fc.property(shape, fc.constantFrom(Number.NaN, -1, 11, Infinity, 2.5), ({ rows, seed }, odd) => {
      const values = new Float64Array(rows).map((_, row) => row % 11);
      expect(allWithin(values, 0, 10, true)).toBe(true);
      values[seed % rows] = odd;
      expect([allWithin(values, 0, 10, true), allWithin(values, 0, 10)]).toEqual([false, odd === 2.5]);
    }),
  );
});

test("the normal log density of any shape equals that of the noise that made the points", () => {
  fc.assert(
    fc.property(shape, ({ rows, width, seed }) => {
      const random = randomSource(seed);
      const root = range(width).map((i) =>
        range(width).map((j) => (j > i ? 0 : j === i ? 1 + random() : random() - 0.5)),
      );
      const covariance = root.map((a) => root.map((b) => sum(a.map((value, k) => value * b[k]))));
      const noise = range(rows).map(() => [...draws(width, () => 6 * random() - 3)]);
      const points = noise.map((z) => root.map((row, i) => i + sum(row.map((value, k) => value * z[k]))));
      const expected = noise.map((z) =>
        sum(z.map((value, i) => -(value ** 2) / 2 - Math.log(root[i][i] * Math.sqrt(2 * Math.PI)))),
      );
      const actual = gaussian({ mean: range(width), covariance }).logDensities(points);
      expect([...actual]).toEqual(expected.map((value) => expect.closeTo(value, 9)));
    }),
  );
});
