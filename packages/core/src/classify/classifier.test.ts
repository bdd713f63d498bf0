import { describe, expect, test } from "vitest";
import { drawnClasses, expectClose } from "../../fixtures/tables.ts";
import { defineEstimator } from "../density/estimator.ts";
import { product } from "../density/product.ts";
import { laplace, normal, uniform } from "../families/index.ts";
import { multivariateNormal } from "../gaussian/estimators.ts";
import { mle } from "../likelihood/mle.ts";
import { knownClassifier } from "../theory/known.ts";
import { bayesClassifier } from "./bayes-classifier.ts";
import { lda, naiveBayes, qda } from "./ready.ts";

const count = (flags) => flags.filter(Boolean).length;
const plugin = bayesClassifier(defineEstimator({ name: "own", fitSample: mle(multivariateNormal).fitSample }));
const { rows, labels } = drawnClasses();

describe.each([
  ["qda", qda()],
  ["lda", lda()],
  ["naive Bayes", naiveBayes()],
  ["a family", bayesClassifier(mle(laplace))],
  ["a plugin", plugin],
])("novelty under %s", (_, estimator) => {
  const { model } = estimator.fit(rows, labels);
  const odd = [
    [0, 0, 0, 12],
    [null, -12, null, null],
    [0, 1, 0, null],
    [null, null, null, null],
  ];

  test("ordinary rows are not flagged, with or without missing cells", () => {
    for (const missing of [0, 0.3])
      expect(count(model.novel(drawnClasses({ size: 900, seed: 2, missing }).rows))).toBeLessThan(2);
  });

  test("a wild cell is flagged, in any units", () => {
    expect(model.novel(odd)).toEqual([true, true, false, false]);
    const moved = (table) => table.map(([a, b, c, d]) => [a === null ? a : a + 1e7, b && b * 1e-9, c, d && d * 1e9]);
    expect(estimator.fit(moved(rows), labels).model.novel(moved(odd))).toEqual([true, true, false, false]);
  });

  test("a row too far out to square gets the class of the limit", () => {
    for (const sign of [1, -1]) {
      const [near, far] = [1e8, 1.7e308].map((size) => [[0, sign * size, 0, 0]]);
      expect(model.predict(far)).toEqual(model.predict(near));
      expect(model.novel(far)).toEqual([true]);
    }
  });
});

test("a row is novel between two classes, and against a correlation", () => {
  const apart = rows.map(([a, b], row) => [a + 40 * labels[row], a + b / 10]);
  const { model } = qda().fit(apart, labels);
  expect(
    model.novel([
      [40, 0],
      [20, 0],
      [42, -2],
    ]),
  ).toEqual([false, true, true]);
});

test("one wild cell among many columns is flagged, and heavy tails are not", () => {
  const [train, held] = [1, 2].map((seed) => drawnClasses({ dimension: 60, size: 600, seed }));
  expect(
    naiveBayes()
      .fit(train.rows, train.labels)
      .model.novel([held.rows[0].with(7, 10)]),
  ).toEqual([true]);
  const skewed = ({ rows }) => rows.map((row) => row.slice(0, 6).map(Math.exp));
  expect(count(qda().fit(skewed(train), train.labels).model.novel(skewed(held)))).toBeLessThan(12);
});

test("a row that no class can give is novel, and gets the priors", () => {
  const { model } = bayesClassifier(mle(uniform)).fit([0, 1, 0.5, 2, 3], [..."aaabb"]);
  expect(model.assess([1.5])).toEqual({ posteriors: [Float64Array.of(0.6), Float64Array.of(0.4)], novel: [true] });
});

describe("evidence", () => {
  const at = (...means) => product(means.map((mean) => normal({ mean, sd: 1 })));
  const known = knownClassifier([at(0, 0, 0), at(2, -1, 0)], { classes: ["a", "b"], priors: [1, 9] });

  test("of independent features is their log likelihood ratio, even where the posterior is 1", () => {
    expectClose(
      known.explain([
        [1000, 1, 5],
        [-3, null, 0],
      ]),
      [
        [1998, 8],
        [-1.5, 0],
        [0, 0],
      ],
      1e-9,
    );
  });

  test("is for the class that is asked about", () => {
    expectClose(
      known.explain(
        [
          [3, 1, 0],
          [3, 1, 0],
        ],
        ["a", null],
      )[0],
      [-4, 4],
      1e-12,
    );
    expect(() => known.explain([[3, 1, 0]], ["c"])).toThrow('no class "c"');
  });

  test.each([
    ["qda", qda()],
    ["lda", lda()],
    ["a plugin", plugin],
  ])("under %s is the fall in log odds without the cell", (_, estimator) => {
    const { model } = estimator.fit(rows, labels);
    const [best] = model.predict([rows[0]]);
    const logOdds = (row) => Math.log(1 / (1 / model.posteriors([row])[best][0] - 1));
    expectClose(
      model.explain([rows[0]]),
      rows[0].map((_, column) => logOdds(rows[0]) - logOdds(rows[0].with(column, null))),
      1e-9,
    );
  });
});

test.each([
  ["no rows", [], [], "no-rows"],
  ["one class", [[1], [2]], ["a", "a"], "one-class"],
  ["too few labels", [[1], [2]], ["a"], "shape-mismatch"],
  ["a ragged row", [[1, 2], [2]], ["a", "b"], "shape-mismatch"],
  ["a missing label", [[1], [2]], ["a", null], "invalid-label"],
  ["text among numbers", [[1], ["x"]], ["a", "b"], "not-a-number"],
  ["an infinite cell", [[1], [Infinity]], ["a", "b"], "not-a-number"],
  [
    "constant data",
    [
      [1, 2],
      [1, 2],
    ],
    ["a", "b"],
    "no-usable-column",
  ],
  [
    "empty cells alone",
    [
      [null, null],
      [null, null],
    ],
    ["a", "b"],
    "no-usable-column",
  ],
  ["squares that overflow", [[1e200], [3e200], [5e200], [9e200]], [..."aabb"], "out-of-range"],
])("training refuses %s", (_, data, classes, code) => {
  for (const estimator of [qda(), lda(), naiveBayes()]) {
    expect(() => estimator.fit(data, classes)).toThrow(expect.objectContaining({ code }));
  }
});

test("prediction refuses bad rows and priors, and takes no rows", () => {
  const { model } = qda().fit(rows, labels);
  expect(() => model.predict([[1, 2]])).toThrow("takes 4 values");
  expect(() =>
    model.predict([
      [1, null, 3, 4],
      [1, 2, -Infinity, 4],
    ]),
  ).toThrow('row 2, column "3"');
  expect(() => model.withPriors([1, -1, 1])).toThrow(/priors/);
  expect([model.predict([]), model.novel([])]).toEqual([[], []]);
});
