import { describe, expect, it } from "vitest";
import { bayesClassifier } from "../classify/bayes-classifier.ts";
import { normal } from "../families/index.ts";
import { range, sum } from "../numeric/arrays.ts";
import { withDonors } from "./donors.ts";
import { parzen } from "./parzen.ts";

function noise(count, width, seed) {
  const values = normal({ mean: 0, sd: 1 }).draw(count * width, seed);
  return range(count).map((row) => [...values.subarray(row * width, (row + 1) * width)]);
}

const mean = (values) => sum(values) / values.length;

/** Two classes with the same means and covariances: a checkerboard of four clusters. */
function checkerboard(count, seed) {
  const labels = range(count).map((row) => (row % 4 === 0 || row % 4 === 3 ? "even" : "odd"));
  return { rows: noise(count, 2, seed).map(([x, y], row) => [x + 6 * (row % 2), 1000 * (y + 3 * (row & 2))]), labels };
}

describe("the default of several variables", () => {
  const skewed = (count, seed) => noise(count, 3, seed).map(([a, b, c]) => [Math.exp(a), a + b / 5, 1e6 + c]);

  it("comes near the true likelihood of skewed and correlated columns, and keeps their bound", () => {
    const [rows, fresh] = [skewed(300, 1), skewed(1000, 2)];
    const { model, notes } = parzen().fit(rows);
    const entropy = 1.5 * Math.log(2 * Math.PI * Math.E) - Math.log(5);
    expect(mean(model.logDensities(fresh))).toBeGreaterThan(-entropy - 0.2);
    expect(mean(parzen({ bandwidth: "scott" }).fit(rows).model.logDensities(fresh))).toBeLessThan(-entropy - 0.5);
    expect(model.logDensity([-0.1, 0, 1e6])).toBe(-Infinity);
    expect(notes[0].message).toContain('"1" (log)');
    expect(model.logDensity([1, null, null])).toBeCloseTo(-0.919, 0.5);
  });

  it("draws nothing past a near bound, even where a transform gains nothing", () => {
    const rows = noise(150, 2, 7).map(([a, b]) => [Math.abs(a), Math.abs(b) % 1]);
    const { columns } = parzen().fit(rows).model.draw(2000) as { columns: Float64Array[] };
    expect(Math.min(...columns[0], ...columns[1])).toBeGreaterThan(-1e-4);
    expect(Math.max(...columns[1])).toBeLessThan(1 + 1e-4);
  });

  it("copes with outliers, constant and copied columns, and fewer rows than columns", () => {
    const rows = noise(200, 2, 3);
    const score = (data) =>
      mean(
        parzen()
          .fit(data)
          .model.logDensities(noise(500, 2, 4)),
      );
    expect(score([...rows, [1e8, 0]])).toBeGreaterThan(score(rows) - 0.25);
    expect(
      parzen()
        .fit(rows.map(([x]) => [x, 5, 2 * x]))
        .model.logDensity([0, 5, 0]),
    ).toBeGreaterThan(-2);
    expect(
      Number.isFinite(
        parzen()
          .fit(noise(2, 9, 5))
          .model.logDensity(noise(1, 9, 6)[0]),
      ),
    ).toBe(true);
  });
});

describe.each([undefined, "silverman", "cross-validation", [0.7, 700]] as const)(
  "classes with bandwidth %j",
  (bandwidth) => {
    const estimator = bayesClassifier(parzen({ bandwidth }));
    const [training, fresh] = [checkerboard(160, 1), checkerboard(200, 2)];
    const accuracy = (model) => mean(model.predict(fresh.rows).map((label, row) => +(label === fresh.labels[row])));

    it("learn clusters, and integrate out a missing cell", () => {
      const { model } = estimator.fit(training.rows, training.labels);
      expect(accuracy(model)).toBeGreaterThan(0.97);
      expect(model.posteriors([[0, null]])[0][0]).toBeCloseTo(0.5, 0.4);
    });

    it("use rows that have gaps", () => {
      const rows = training.rows.map((row, at) => row.map((cell, axis) => (at % 5 === axis ? null : cell)));
      expect(accuracy(estimator.fit(rows, training.labels).model)).toBeGreaterThan(0.95);
    });

    it("take a class of one row, one that is constant in a column, and one that lacks a column", () => {
      const extra = [
        [20, 0],
        [-20, 5],
        [-20, 900],
        [40, null],
        [41, null],
      ];
      const { model } = estimator.fit(
        [...training.rows, ...extra],
        [...training.labels, "one", "flat", "flat", "half", "half"],
      );
      expect(
        model.predict([
          [20.2, 100],
          [-20.2, 400],
          [40.5, 3000],
        ]),
      ).toEqual(["one", "flat", "half"]);
    });
  },
);

it("fills a gap from the nearest rows, and keeps the row's weight", () => {
  const columns = [Float64Array.of(0, 0.1, 9, 9.1, 9.2), Float64Array.of(1, 2, 50, 60, Number.NaN)];
  const [filled] = withDonors([{ columns, size: 5, weights: Float64Array.of(1, 1, 1, 1, 3) }], 2);
  expect([...filled.columns[1]]).toEqual([1, 2, 50, 60, 60, 50]);
  expect([...(filled.weights ?? [])]).toEqual([1, 1, 1, 1, 1.5, 1.5]);
});

it("does not let a column that seldom varies decide alone", () => {
  const labels = range(200).map((row) => (row % 2 ? "high" : "low"));
  // Column 0 is set in one low row. The others are set once in each class, which shows that such columns mislead.
  const isRare = (row, axis) => row === 9 * axis || (axis > 0 && row === 9 * axis + 1);
  const rows = noise(200, 1, 8).map(([x], row) => [x + 8 * (row % 2), ...range(20).map((axis) => +isRare(row, axis))]);
  const { model } = bayesClassifier(parzen()).fit(rows, labels);
  expect(model.predict([[8, 1, ...range(19).map(() => 0)]])).toEqual(["high"]);
});
