import { describe, expect, test } from "vitest";
import { codesOf, drawnClasses, expectClose } from "../../fixtures/tables.ts";
import { defineEstimator } from "../density/estimator.ts";
import { uniform } from "../families/uniform.ts";
import { multivariateNormal } from "../gaussian/estimators.ts";
import { mle } from "../likelihood/mle.ts";
import { bayesClassifier } from "./bayes-classifier.ts";
import { mergeClassSummaries } from "./class-summaries.ts";
import { lda, naiveBayes, qda } from "./ready.ts";

const colours = ["red", "red", "blue", null, "blue", "green", "blue"].map((colour) => ({ colour }));
const kinds = [..."aaaabbb"];

test("counts are smoothed by adding one, over the categories of all classes", () => {
  const { model } = qda().fit(colours, kinds);
  const [red, green] = [
    [3 / 6, 1 / 6],
    [1 / 6, 2 / 6],
  ].map(([a, b]) => (4 * a) / (4 * a + 3 * b));
  const points = ["red", "green", "pink", null].map((colour) => ({ colour }));
  expectClose(model.posteriors(points)[0], [red, green, 4 / 7, 4 / 7], 1e-15);
});

test("a category that only rows of weight 0 have is unseen", () => {
  const weights = [1, 1, 1, 1, 1, 0, 1];
  const { model } = qda().fit(colours, kinds, { weights });
  expectClose(
    model.posteriors([{ colour: "green" }, { colour: "red" }])[0],
    [4 / 6, (4 * 0.6) / (4 * 0.6 + 2 / 4)],
    1e-15,
  );
});

test("a code that is no category is refused", () => {
  const data = { columns: [Float64Array.of(0, 1, 2)], variables: [{ name: "c", categories: ["x", "y"] }] };
  expect(() => qda().fit(data, [..."aab"])).toThrow('row 3, column "c": 2 is not the index');
});

const { sufficient, fitSample } = mle(multivariateNormal);
describe.each([
  ["qda", qda()],
  ["lda", lda()],
  ["naive Bayes", naiveBayes()],
  ["a family", bayesClassifier(mle(uniform))],
  ["an estimator of statistics", bayesClassifier(defineEstimator({ name: "own", sufficient }))],
  ["an estimator of rows", bayesClassifier(defineEstimator({ name: "own", fitSample }))],
])("%s", (_, estimator) => {
  const { rows, labels } = drawnClasses({ size: 90, dimension: 2, classes: 2 });
  const colourOf = (row) => (row % 11 ? ["red", "green", "blue"][(row % 4) % 3] : null);
  const records = rows.map(([x, y], row) => ({ x, colour: colourOf(row), y }));
  const expected = estimator.fit(records, labels).model.posteriors(records);

  test("the odds of numbers and of categories multiply", () => {
    const only = records.map(({ colour }) => ({ colour }));
    const [numbers, categories] = [rows, only].map((data) => estimator.fit(data, labels).model.posteriors(data));
    const joint = (index, row) => numbers[index][row] * categories[index][row];
    expectClose(
      expected[0],
      rows.map((_, row) => joint(0, row) / (joint(0, row) + joint(1, row))),
      1e-12,
    );
  });

  test("constant and empty columns are left out, with a note", () => {
    const wide = records.map((record) => ({ zero: 0, none: null, ...record, word: "same" }));
    const fit = estimator.fit(wide, labels);
    expect(new Set(codesOf(fit))).toEqual(new Set(["constant-column"]));
    expect(fit.notes.map(({ message }) => message).join()).toMatch(/"zero" and "none".*"word"/);
    expectClose(fit.model.posteriors(records), expected, 1e-12);
    expectClose(fit.model.posteriors(wide.map((record) => ({ ...record, zero: 5 }))), expected, 1e-12);
  });

  test("categories go on alone where no number varies", () => {
    const fit = estimator.fit(
      colours.map((record) => ({ ...record, zero: 0 })),
      kinds,
    );
    expect(codesOf(fit)).toEqual(["constant-column"]);
    expect(fit.model.predict([{ colour: "green", zero: 0 }])).toEqual(["b"]);
    expect(() =>
      estimator.fit(
        kinds.map(() => ({ zero: 0, word: "same" })),
        kinds,
      ),
    ).toThrow(/no column varies/);
  });

  test("a row without cells gets the priors", () => {
    const { model } = estimator.fit(records, labels);
    expectClose(model.posteriors([{ x: null, y: null, colour: null }]), [0.5, 0.5], 1e-12);
  });

  test.runIf(estimator.sufficient)("shards merge by category name", () => {
    const { summarize, estimate } = estimator.sufficient;
    const shards = [
      [0, 2],
      [2, 90],
    ].map((ends) => summarize(records.slice(...ends), labels.slice(...ends)));
    const variables = [{ name: "x" }, { name: "colour", categories: ["red", "blue", "green"] }, { name: "y" }];
    const merged = shards.reduce(mergeClassSummaries);
    expectClose(estimate(merged, variables).model.posteriors(records), expected, 1e-12);
    expect(() => estimate(merged)).toThrow(/need their variables/);
  });
});

test.each([
  ["statistics", mle(uniform)],
  ["rows", defineEstimator({ name: "own", univariate: true, fitSample: mle(uniform).fitSample })],
])("a class that lacks a column borrows it, in a fit of %s", (_, estimator) => {
  const fit = bayesClassifier(estimator).fit(
    [
      [0, 1],
      [2, 3],
      [1, null],
      [5, null],
    ],
    [..."aabb"],
  );
  expect(codesOf(fit)).toEqual(["empty-in-class"]);
  expectClose(fit.model.posteriors([[1.5, 2]]), [2 / 3, 1 / 3], 1e-15);
});

test("an estimator of complete rows gets them filled in, or skipped where it streams", () => {
  const { rows, labels } = drawnClasses({ missing: 0.3 });
  const sizes = [];
  const counting = (sample) => {
    sizes.push(sample.size);
    return fitSample(sample);
  };
  const filled = bayesClassifier(defineEstimator({ name: "own", fitSample: counting })).fit(rows, labels);
  expect(codesOf(filled)).toEqual(["filled-cells"]);
  expect(sizes[0] + sizes[1] + sizes[2]).toBe(rows.filter((row) => !row.every(Number.isNaN)).length);
  const means = ({ model }) => model.model.densities.map(({ params }) => params.mean);
  expectClose(means(filled), means(qda().fit(rows, labels)), 0.01);
  const { notes } = bayesClassifier(defineEstimator({ name: "own", sufficient })).fit(rows, labels);
  expect(notes[0].message).toContain(`Skipped ${rows.filter((row) => row.some(Number.isNaN)).length} rows`);
});

test("a note that many columns give is not repeated for each", () => {
  const rows = [0, 0, 1, 2].map((cell) => new Array(20).fill(cell));
  const { notes } = naiveBayes().fit(rows, [..."aabb"]);
  expect(notes.map(({ message }) => message).slice(5)).toEqual(["There are 15 more notes of this kind."]);
});
