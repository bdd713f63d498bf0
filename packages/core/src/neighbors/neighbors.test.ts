import fc from "fast-check";
import { expect, test } from "vitest";
import { bayesClassifier } from "../classify/bayes-classifier.ts";
import { normal } from "../families/normal.ts";
import { range } from "../numeric/arrays.ts";
import { randomSource } from "../numeric/random.ts";
import { STRIDE } from "../vector/scratch.ts";
import { nearestNeighbors } from "./nearest-neighbors.ts";
import { indexOf } from "./search.ts";

const standard = normal({ mean: 0, sd: 1 });
const rowsOf = (count, width, seed) => range(count).map((row) => [...standard.draw(width, seed * 10007 + row)]);
const squared = (a, b, scales) => a.reduce((total, x, at) => total + ((x - b[at]) * (scales?.[at] ?? 1)) ** 2, 0);
const SHAPES = { plain: (x) => x, tied: Math.round, heavy: (x) => x ** 7, offset: (x) => 1.7e9 + x };

test.each([true, false])("the search finds what sorting all distances finds (tree: %s)", (inTree) => {
  const cases = fc.record({
    size: fc.integer({ min: 1, max: 400, size: "max" }),
    width: fc.integer({ min: 1, max: 19 }),
    share: fc.double({ min: 0, max: 1, noNaN: true }),
    shape: fc.constantFrom(...Object.values(SHAPES)),
    weighted: fc.boolean(),
    seed: fc.nat(1000),
  });
  const property = fc.property(cases, ({ size, width, share, shape, weighted, seed }) => {
    const random = randomSource(seed);
    const columns = range(width).map(() => standard.draw(size, random).map(shape));
    const queries = range(6).map((at) => [...standard.draw(width, random)].map((x) => shape(at === 5 ? 50 * x : x)));
    const weights = weighted ? new Float64Array(size).map(() => Math.ceil(4 * random()) / 2) : undefined;
    const scales = new Float64Array(width).map(() => 0.5 + random());
    const k = Math.ceil(share ** 3 * size) / (weighted ? 2 : 1) || 0.5;
    const block = new Float64Array((width * STRIDE) / 8);
    for (const [row, query] of queries.entries())
      for (const [at, x] of query.entries()) block[(at * STRIDE) / 8 + row] = x;
    const search = indexOf({ columns, size, weights, scales }, inTree)(block, 0, 6, range(width));
    queries.forEach((query, row) => {
      const distances = range(size).map((at) =>
        squared(
          query,
          columns.map((column) => column[at]),
          scales,
        ),
      );
      let total = 0;
      const last = range(size)
        .sort((a, b) => distances[a] - distances[b])
        .find((at) => {
          total += weights?.[at] ?? 1;
          return total >= k;
        });
      expect(Math.abs(search.find(row, k) - distances[last])).toBeLessThanOrEqual(1e-12 * distances[last]);
      const inside = range(size).filter((at) => distances[at] <= distances[last] * (1 + 1e-9));
      expect([...search.points.slice(0, search.count()).sort()]).toEqual(inside);
    });
  });
  fc.assert(property, { numRuns: 60 });
});

test.each([
  [1, 2],
  [2, Math.PI],
  [3, (4 * Math.PI) / 3],
  [6, Math.PI ** 3 / 6],
])("the density in %i dimensions is k / (N V)", (width, ball) => {
  const [rows, at] = [rowsOf(150, width, 1), rowsOf(300, width, 2)];
  const { model, notes } = nearestNeighbors({ standardize: false }).fit(rows);
  expect([model.params.k, model.improper, notes.map(({ code }) => code)]).toEqual([
    12,
    true,
    ["improper-density", "holds-rows"],
  ]);
  model.logDensities(at).forEach((value, row) => {
    const radius = rows.map((other) => squared(at[row], other)).sort((a, b) => a - b)[11] ** 0.5;
    expect(value).toBeCloseTo(Math.log(12 / 150 / ball / radius ** width), 10);
  });
});

test("units, repeated rows and a constant column change nothing", () => {
  const rows = rowsOf(60, 2, 3);
  const weights = rows.map((_, row) => 1 + (row % 3));
  const { model } = nearestNeighbors().fit(rows, { weights });
  const repeated = rows.flatMap(([x, y], row) => range(weights[row]).map(() => [1e-6 * x, 7, 1e6 * y]));
  const other = nearestNeighbors().fit(repeated).model;
  // Taking turns makes each model's index move out and in again.
  for (const x of [0.3, -1]) expect(other.logDensity([1e-6 * x, 7, 1e6])).toBeCloseTo(model.logDensity([x, 1]), 10);
  const alone = nearestNeighbors().fit(
    rows.map(([x]) => x),
    { weights },
  ).model;
  expect(model.logDensity([0.3, null])).toBeCloseTo(alone.logDensity(0.3), 10);
});

test("a tie at distance zero gets the ball half-way to the next row", () => {
  expect(nearestNeighbors({ k: 2 }).fit([1, 1, 1, 3]).model.logDensity(1)).toBeCloseTo(Math.log(3 / 4 / 2), 12);
  const { model } = nearestNeighbors({ k: 2, standardize: false }).fit([
    [0, 0],
    [0, -0],
    [0, 0],
    [0, 2],
  ]);
  expect(model.logDensity([0, 0])).toBeCloseTo(Math.log(3 / 4 / Math.PI), 12);
  expect(model.logDensity([1e200, 0])).toBe(-Infinity);
});

test("impossible requests are refused", () => {
  expect(() => nearestNeighbors({ k: 0 })).toThrow(/whole number/);
  expect(() => nearestNeighbors({ k: 4 }).fit([1, 2, 3])).toThrow(/only 3 rows/);
  expect(() => nearestNeighbors().fit([2, 2])).toThrow(/same/);
});

test("the classifier is the usual vote, and rows tied on the rim share it", () => {
  const [rows, at] = [rowsOf(200, 5, 4), rowsOf(40, 5, 5)];
  const labels = rows.map(([x, y]) => (x + y > 0.5 ? "a" : "b"));
  const { model } = bayesClassifier(nearestNeighbors({ k: 7, standardize: false })).fit(rows, labels);
  model.posteriors(at)[0].forEach((posterior, row) => {
    const nearest = range(200)
      .sort((a, b) => squared(at[row], rows[a]) - squared(at[row], rows[b]))
      .slice(0, 7);
    expect(posterior).toBeCloseTo(nearest.filter((index) => labels[index] === "a").length / 7, 12);
  });
  const tied = bayesClassifier(nearestNeighbors({ k: 2 })).fit([0.2, 0.1, 0.3, 9], ["a", "a", "b", "b"]).model;
  expect(tied.posteriors([0.2])[0][0]).toBeCloseTo(0.75, 12);
});

test("a row with a missing cell votes at its expected distance", () => {
  const rows = [
    [0, null],
    [9, 1],
    [9, 3],
    [2, 2],
    [20, 20],
  ];
  const { model } = bayesClassifier(nearestNeighbors({ k: 1, standardize: false })).fit(rows, [
    "a",
    "a",
    "a",
    "b",
    "b",
  ]);
  // From (x, 2) the first row lies at x² + 1 and the fourth at (2 − x)², which are equal at x = 0.75.
  expect(
    model.predict([
      [0.74, 2],
      [0.76, 2],
      [0.9, null],
      [null, 2.1],
    ]),
  ).toEqual(["a", "b", "a", "b"]);
});
