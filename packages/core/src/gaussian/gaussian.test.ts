import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { codesOf, complete, drawnClasses, expectClose, small } from "../../fixtures/tables.ts";
import { lda, naiveBayes, qda } from "../classify/ready.ts";
import { mle } from "../likelihood/mle.ts";
import { multivariateNormal } from "./estimators.ts";

const fit = (rows, options) => mle(multivariateNormal).fit(rows, options);

describe("the multivariate normal", () => {
  const rows = complete.rows.slice(0, 6);

  test("agrees with numpy and scipy", () => {
    const { model, logLikelihood, notes } = fit(rows);
    const [xx, xy, xz, yy, yz, zz] = [
      0.6747222222222222, 0.4933333333333333, 0.18055555555555558, 0.53, 0.235, 0.25555555555555554,
    ];
    expectClose(model.params.mean, [1.8833333333333335, 2.3, 0.8333333333333334], 1e-15);
    expectClose(model.params.covariance, [xx, xy, xz, xy, yy, yz, xz, yz, zz], 1e-15);
    expectClose(
      [logLikelihood, model.logDensities(rows).reduce((a, b) => a + b)],
      [-13.23060747466201, -13.23060747466201],
      1e-12,
    );
    expect(notes).toEqual([]);
  });

  test("a large offset costs no digits", () => {
    const moved = fit(
      [
        [1, 2],
        [2, 1],
        [4, 6],
      ].map((row) => row.map((cell) => cell + 2 ** 48)),
    ).model;
    expectClose(moved.params.covariance, [14 / 9, 7 / 3, 7 / 3, 14 / 3], 1e-14);
  });

  test("its draws have its moments", () => {
    const { model } = fit(rows);
    const { params } = fit(model.draw(40_000)).model;
    expectClose([params.mean, params.covariance], [model.params.mean, model.params.covariance], 0.02);
  });

  test("is over the columns that are neither constant nor redundant", () => {
    const wide = rows.map((row) => [5, ...row, row[0] - 3 * row[2]]);
    expect(codesOf(fit(wide))).toEqual(["constant-column", "redundant-column"]);
    expectClose(fit(wide).model.logDensities(wide), fit(rows).model.logDensities(rows), 1e-10);
  });

  test.each([
    [
      [0, 0],
      [
        [1, 2],
        [2, 1],
      ],
      /positive definite/,
    ],
    [
      [0, 0],
      [
        [1, 1],
        [1, 1],
      ],
      /positive definite/,
    ],
    [
      [0, 0],
      [
        [1, 0.5],
        [0, 1],
      ],
      /symmetric/,
    ],
    [[0, 0], [[1]], /2 by 2/],
    [[Number.NaN], [[1]], /finite/],
  ])("refuses the parameters %j, %j", (mean, covariance, message) => {
    expect(() => multivariateNormal({ mean, covariance })).toThrow(message);
  });
});

test.each([
  ["qda", qda, [0.9668282925106603, 0.7984645191439815, 0.528337935649841]],
  ["lda", lda, [0.7207717685370566, 0.44101178085162596, 0.4922482313259779]],
])("%s agrees with scipy", (_, estimator, expected) => {
  expectClose(estimator().fit(complete.rows, complete.labels).model.posteriors(small.points)[0], expected, 1e-13);
});

describe.each([
  ["qda", qda],
  ["lda", lda],
  ["naive Bayes", naiveBayes],
])("%s", (name, estimator) => {
  const { rows, labels } = drawnClasses({ size: 60 });
  const posteriorsOf = (table, classes = labels) => estimator().fit(table, classes).model.posteriors(table);

  test("units and offsets change nothing", () => {
    const powers = fc.array(fc.integer({ min: -100, max: 100 }), { minLength: 4, maxLength: 4 });
    const law = fc.property(powers, fc.integer({ min: -1e5, max: 1e5 }), (scales, offset) => {
      const moved = rows.map((row) => row.map((cell, at) => (cell + offset) * 10 ** scales[at]));
      expectClose(posteriorsOf(moved), posteriorsOf(rows), 1e-8);
    });
    fc.assert(law, { numRuns: 25 });
  });

  test("a column that is constant within each class decides", () => {
    const { model, notes } = estimator().fit(
      rows.map((row, at) => [...row, labels[at]]),
      labels,
    );
    expect(model.predict(rows.slice(0, 3).map((row) => [...row, 2]))).toEqual([2, 2, 2]);
    expect(notes).not.toEqual([]);
  });

  test("a class of one row claims its own neighbourhood", () => {
    const { model, notes } = estimator().fit([...rows, [6, -6, 6, -6]], [...labels, 3]);
    expect(model.predict([[6.1, -6, 6, -6]])).toEqual([3]);
    expect(model.predict(rows)).not.toContain(3);
    expect(notes.length > 0).toBe(name !== "lda");
  });

  test("any small table gives probabilities, or is refused for lack of spread", () => {
    const cell = fc.constantFrom(0, 0, 1, 2, 1e6, 0.1, null);
    const tables = fc
      .integer({ min: 1, max: 5 })
      .chain((width) =>
        fc.array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 2, maxLength: 14 }),
      );
    const law = fc.property(tables, fc.integer({ min: 2, max: 3 }), (table, count) => {
      const classes = table.map((_, row) => row % count);
      const spread = table[0].some(
        (_, at) => new Set(table.map((row) => row[at]).filter((value) => value !== null)).size > 1,
      );
      if (!spread) return void expect(() => estimator().fit(table, classes)).toThrow(/no column varies/);
      const { model } = estimator().fit(table, classes);
      const { posteriors, novel } = model.assess(table);
      expectClose(
        table.map((_, row) => posteriors.reduce((total, column) => total + column[row], 0)),
        table.map(() => 1),
        1e-12,
      );
      expect(novel).not.toContain(true);
    });
    fc.assert(law, { numRuns: 60 });
  });
});

test("a singular class is shrunk toward the pooled covariance, which counts as one row for each column", () => {
  const rows = [
    [0, 0],
    [2, 2],
    [5, 0],
    [7, 0],
    [5, 2],
    [7, 2],
  ];
  const { model, notes } = qda().fit(rows, [..."aabbbb"]);
  expectClose(
    model.model.densities.map(({ params }) => params.covariance),
    [1, 2 / 3, 2 / 3, 1, 1, 0, 0, 1],
    1e-15,
  );
  expect(notes).toEqual([{ code: "shrunk-covariance", message: expect.stringContaining('class "a"') }]);
});
