import { describe, expect, test } from "vitest";
import { codesOf, drawnClasses, expectClose, small } from "../../../fixtures/tables.ts";
import { mergeClassSummaries } from "../../classify/class-summaries.ts";
import { lda, naiveBayes, qda } from "../../classify/ready.ts";
import { toSample } from "../../data/convert.ts";
import { range } from "../../numeric/arrays.ts";
import { covarianceOf, meanOf } from "../../summaries/moments.ts";
import { asIncomplete, mergeSummaries } from "../../summaries/summary.ts";
import { gaussian } from "../multivariate-normal.ts";
import { completeMoments } from "./complete.ts";
import { fillMissing } from "./fill.ts";
import { folded, sizeOf } from "./merge.ts";
import { summarizeIncomplete } from "./summary.ts";

const summaryOf = (rows) => summarizeIncomplete(toSample(rows));
const fitted = (summary) => {
  const [moments] = completeMoments([summary]).moments;
  return [meanOf(moments), covarianceOf(moments)];
};

// The references maximise the likelihood of the present cells directly, with scipy's BFGS.
test("EM reaches the maximum of the likelihood", () => {
  const covariance = [
    0.50061093, 0.33085759, 0.11022642, 0.33085759, 0.48423707, 0.20471153, 0.11022642, 0.20471153, 0.20808874,
  ];
  expectClose(fitted(summaryOf(small.rows.slice(0, 10))), [[1.82374542, 2.1243853, 0.78142088], covariance], 1e-7);
});

test.each([
  ["qda", qda, [0.85464353, 0.57763349, 0.37355028]],
  ["lda", lda, [0.56995347, 0.32270451, 0.37964612]],
  ["naive Bayes", naiveBayes, [0.63997854, 0.33834454, 0.39753503]],
])("%s uses every row", (_, estimator, expected) => {
  const fit = estimator().fit(small.rows, small.labels);
  expectClose(fit.model.posteriors(small.points)[0], expected, 1e-6);
  expect(fit.notes).toEqual([]);
});

test("a weight equals repeated rows, whether they are held as rows or as moments", () => {
  const repeated = range(20).flatMap(() => small.rows.slice(0, 10));
  const weighted = summarizeIncomplete({
    ...toSample(small.rows.slice(0, 10)),
    weights: new Float64Array(10).fill(20),
  });
  expectClose(fitted(summaryOf(repeated)), fitted(weighted), 1e-9);
});

test("the density of a row with missing cells is the marginal one", () => {
  const { rows, labels } = drawnClasses({ dimension: 7, missing: 0.4, size: 600 });
  const { model } = qda().fit(rows, labels);
  const posteriors = model.posteriors(rows);
  for (const row of [0, 1, 2, 255, 256, 599]) {
    const kept = range(7).filter((column) => !Number.isNaN(rows[row][column]));
    const joint = model.model.densities.map((density) =>
      Math.exp(density.marginal(kept).logDensity(kept.map((at) => rows[row][at]))),
    );
    expect(posteriors[0][row]).toBeCloseTo(joint[0] / (joint[0] + joint[1] + joint[2]), 11);
  }
});

test("a missing cell is filled with its regression on the others", () => {
  const { params, whitening } = gaussian({
    mean: [1, 2],
    covariance: [
      [4, 1],
      [1, 2],
    ],
  });
  const { columns } = fillMissing(
    toSample([
      [3, null],
      [null, 0],
    ]),
    params.mean,
    whitening,
  );
  expectClose(
    columns,
    [
      [3, 0],
      [2.5, 0],
    ],
    1e-14,
  );
});

describe.each([
  ["qda", qda],
  ["lda", lda],
  ["naive Bayes", naiveBayes],
])("%s with missing cells", (_, estimator) => {
  const { rows, labels } = drawnClasses({ missing: 0.15 });
  const expected = estimator().fit(rows, labels).model.posteriors(rows);
  const changed = (change) => rows.map((row, at) => change(row, labels[at], at));

  test("shards merge into the same fit", () => {
    const { summarize, estimate } = estimator().sufficient;
    const shards = [
      [0, 1],
      [1, 120],
      [120, 300],
    ].map((ends) => summarize(rows.slice(...ends), labels.slice(...ends)));
    const saved = JSON.parse(JSON.stringify(shards));
    expectClose(estimate(saved.reduce(mergeClassSummaries)).model.posteriors(rows), expected, 1e-9);
  });

  test("units and offsets change nothing", () => {
    const moved = changed(([a, b, c, d]) => [a * 1e-9, b * 1e12, c + 1e6, d]);
    expectClose(estimator().fit(moved, labels).model.posteriors(moved), expected, 1e-7);
  });

  test("empty and constant columns are left out", () => {
    const wide = changed((row, _, at) => [null, ...row, at % 5 ? 7 : null]);
    const fit = estimator().fit(wide, labels);
    expect(codesOf(fit)).toEqual(["constant-column"]);
    expectClose(fit.model.posteriors(wide), expected, 1e-9);
  });

  test.each([
    ["a column that one class lacks", ([a, ...rest], label) => [label === 0 ? null : a, ...rest]],
    ["a class without any cell", (row, label) => row.map((cell) => (label === 0 ? null : cell))],
    ["a column that is constant in a class", ([a, ...rest], label) => [label === 0 ? a * 0 : a, ...rest]],
    ["a column with two cells", (row, _, at) => [...row, at < 2 ? at : null]],
    ["a column that tells the class", (row, label, at) => [...row, at % 7 ? label : null]],
    ["a copied column", (row, _, at) => [...row, at % 7 ? 2 * row[0] : null]],
    ["no complete row", (row, _, at) => row.with(at % 4, null)],
  ])("the fit goes on past %s", (_, change) => {
    const table = changed(change);
    const predicted = estimator().fit(table, labels).model.predict(table);
    expect(predicted.filter((label, row) => label === labels[row]).length).toBeGreaterThan(labels.length / 2);
  });

  test("more columns than rows", () => {
    const [train, held] = [18, 300].map((size) => drawnClasses({ size, dimension: 30, missing: 0.1, seed: size }));
    const predicted = estimator().fit(train.rows, train.labels).model.predict(held.rows);
    expect(predicted.filter((label, row) => label === held.labels[row]).length).toBeGreaterThan(170);
  });
});

test("a column that follows from another is left out, with a note", () => {
  const { rows, labels } = drawnClasses({ missing: 0.15 });
  const wide = rows.map((row, at) => [...row, at % 7 ? 2 * row[0] : null]);
  const fit = qda().fit(wide, labels);
  expect(codesOf(fit)).toEqual(["redundant-column"]);
  expectClose(fit.model.posteriors(wide), qda().fit(rows, labels).model.posteriors(rows), 1e-9);
});

test("folding keeps the fit, and a column without cells stays missing", () => {
  const { rows } = drawnClasses({ missing: 0.2, classes: 1 });
  const summary = folded(summaryOf(rows.map((row) => [null, ...row, 3])), 1e-10);
  expect(summary).toMatchObject({ rows: [], groups: [{ missing: [0] }] });
  expectClose(fitted(summary), fitted(summaryOf(rows)), 1e-2);
  expectClose(fitted(folded(summaryOf(rows), 1e-10)), fitted(summaryOf(rows)), 1e-9);
});

test("streamed statistics stay bounded and near the exact fit", () => {
  const parts = range(5).map(
    (seed) => drawnClasses({ size: 8000, dimension: 32, classes: 1, missing: 0.1, seed }).rows,
  );
  const streamed = parts.map(summaryOf).reduce(mergeSummaries);
  expect(streamed.folded).toBeGreaterThan(0);
  expect(sizeOf(streamed)).toBeLessThan(2 ** 20);
  expectClose(fitted(streamed), fitted(summaryOf(parts.flat())), 1e-3);
});

test("damaged statistics are refused", () => {
  const summary = summaryOf(small.rows);
  for (const damage of [{ missing: [5] }, { missing: [1, 0] }, { missing: [0, 1, 2] }, { values: [1] }]) {
    expect(() => asIncomplete({ ...summary, rows: [{ ...summary.rows[0], ...damage }] })).toThrow(/damaged/);
  }
});
