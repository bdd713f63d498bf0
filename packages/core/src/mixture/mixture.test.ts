import { describe, expect, test } from "vitest";
import { bayesClassifier } from "../classify/bayes-classifier.ts";
import { qda } from "../classify/ready.ts";
import { normal } from "../families/normal.ts";
import { gaussian } from "../gaussian/multivariate-normal.ts";
import { dot, range, sum } from "../numeric/arrays.ts";
import { randomSource } from "../numeric/random.ts";
import { gaussianMixture } from "./gaussian-mixture.ts";
import { mixture } from "./mixture.ts";
import { mixtureOf } from "./mixture-of.ts";

const line = gaussianMixture({ weights: [0.6, 0.4], means: [0, 5], sds: [1, 0.7] });
const blob = (x, y, link = 0) =>
  gaussian({
    mean: [x, y],
    covariance: [
      [1, link],
      [link, 1],
    ],
  });
const plane = mixtureOf([blob(0, 0, 0.6), blob(4, 1), blob(8, -4, -0.5)], [2, 1, 1]);
const codes = ({ notes }) => notes.map(({ code }) => code);
const close = (actual, expected, digits) => {
  const [got, wanted] = [actual, expected].map((values) => Object.values(values).flat(3));
  expect(got).toEqual(wanted.map((value) => expect.closeTo(value, digits)));
};

/** One plain EM step, row by row. A maximum does not move under it. */
function directStep(model, columns, weights) {
  const rows = range(columns[0].length).map((row) => columns.map((column) => column[row]));
  const whole = model.logDensities({ columns });
  const parts = model.components.map((component, index) => {
    const shares = component
      .logDensities({ columns })
      .map((value, row) => (weights?.[row] ?? 1) * model.weights[index] * Math.exp(value - whole[row]));
    const mean = columns.map((column) => dot(shares, column) / sum(shares));
    const covariance = mean.map((a, i) =>
      mean.map(
        (b, j) =>
          dot(
            shares,
            rows.map((row) => (row[i] - a) * (row[j] - b)),
          ) / sum(shares),
      ),
    );
    return { weight: sum(shares), mean, covariance };
  });
  const total = sum(parts.map(({ weight }) => weight));
  return [
    parts.map(({ weight }) => weight / total),
    parts.map(({ mean }) => mean),
    parts.map(({ covariance }) => (columns.length > 1 ? covariance : Math.sqrt(covariance[0][0]))),
  ];
}

test.each([
  ["one column", { columns: [line.draw(500, 1)] }, 2, 6],
  ["one column, searched in runs", { columns: [line.draw(25000, 1)] }, 2, 4],
  ["two columns", plane.draw(600, 1), 3, 6],
  ["two columns, searched on a sample", plane.draw(6000, 1), 3, 4],
])("BIC finds the components of %s, at a maximum of the weighted likelihood", (_, { columns }, count, digits) => {
  const weights = columns[0].map((_, row) => (row % 10 === 0 ? 2 : 1));
  const fit = mixture().fit({ columns }, { weights });
  expect([fit.model.params.weights.length, codes(fit)]).toEqual([count, ["chosen-components"]]);
  close(fit.model.params, directStep(fit.model, columns, weights), digits);
  expect(fit.logLikelihood).toBeCloseTo(dot(weights, fit.model.logDensities({ columns })), 6);
  expect(fit.parameterCount).toBe(count === 2 ? 5 : 17);
});

test("slow EM reaches the maximum that endless plain steps reach", () => {
  const quantiles = (count, mean) => range(count).map((at) => normal({ mean, sd: 1 }).quantile((at + 0.5) / count));
  const columns = [Float64Array.from([...quantiles(36, 0), ...quantiles(18, 2.4)])];
  let plain = gaussianMixture({ weights: [0.5, 0.5], means: [-0.5, 2], sds: [1, 1] });
  for (let step = 0; step < 1500; step++) {
    const [weights, means, sds] = directStep(plain, columns);
    plain = gaussianMixture({ weights, means: means.flat(), sds });
  }
  close(mixture({ components: 2 }).fit({ columns }).model.params, plain.params, 4);
  expect(codes(mixture({ components: 2, maxIterations: 2 }).fit({ columns }))).toEqual(["no-convergence"]);
});

test("a given start leads to the maximum nearest to it", () => {
  const values = gaussianMixture({ weights: [1, 1, 1], means: [0, 10, 20], sds: [1, 1, 1] }).draw(600, 1);
  const from = (means, sds) => mixture({ start: { weights: [1, 1], means, sds } }).fit(values).model.params.means;
  expect(from([0, 14], [1, 5])).toEqual([expect.closeTo(0, 0), expect.closeTo(15, -0.5)]);
  expect(from([6, 20], [5, 1])).toEqual([expect.closeTo(5, -0.5), expect.closeTo(20, 0)]);
});

test("units, offsets and repeated rows change nothing", () => {
  const values = [...line.draw(200, 2)];
  const weights = values.map((_, row) => 1 + (row % 2));
  const { params } = mixture({ components: 2 }).fit(values, { weights }).model;
  for (const [unit, offset] of [
    [1e-12, 0],
    [1e9, 0],
    [1, 1e9],
  ]) {
    const repeated = values.flatMap((x, row) => range(weights[row]).map(() => offset + unit * x));
    const moved = mixture({ components: 2 }).fit(repeated).model.params;
    close(
      [moved.weights, moved.means.map((mean) => (mean - offset) / unit), moved.sds.map((sd) => sd / unit)],
      params,
      5,
    );
  }
});

test("in several columns, repeated rows lead the search where weights do", () => {
  const { columns } = plane.draw(150, 4);
  const weights = range(150).map((row) => 1 + (row % 5));
  const repeated = columns.map((column) =>
    Float64Array.from(weights.flatMap((times, row) => range(times).map(() => column[row]))),
  );
  const [weighted, plain] = [mixture().fit({ columns }, { weights }), mixture().fit({ columns: repeated })];
  expect(plain.model.params.weights).toEqual(weighted.model.params.weights.map((share) => expect.closeTo(share, 5)));
});

test("the log scale fits the logarithms, with their Jacobian", () => {
  const logs = line.draw(300, 3);
  const values = logs.map(Math.exp);
  const fit = mixture({ components: 2, scale: "log" }).fit(values);
  close(fit.model.base.params, mixture({ components: 2 }).fit(logs).model.params, 5);
  expect(fit.logLikelihood).toBeCloseTo(sum(fit.model.logDensities(values)), 8);
  expect(() => mixture({ scale: "log" }).fit([1, 2, 0])).toThrow(/row 3: 0 has no logarithm/);
});

describe("collapse", () => {
  const tied = [0, 0, 0, 0, 0, 0, 2.3, 4.1, 3.2, 5.9, 2.8, 3.7, 7.4, 4.6, 3.1, 5.2];

  test("is reported where the components were named, and passed over where they are chosen", () => {
    const named = mixture({ components: 2 }).fit(tied);
    expect(codes(named)).toContain("collapsed-component");
    expect(named.model.params.sds[0]).toBeGreaterThan(1);
    expect(mixture().fit(tied).model.params.weights).toEqual([1]);
  });

  test.each([0.1, 0.5, 1, 2])("does not let values rounded to %f pass for a mixture", (step) => {
    for (const size of [300, 5000]) {
      const drawn = normal({ mean: 20, sd: 2 }).draw(size, size);
      for (const scale of ["linear", "log"]) {
        const exact = scale === "log" ? drawn.map((x) => 20 * Math.exp(x / 20 - 1)) : drawn;
        const values = exact.map((x) => step * Math.round(x / step));
        expect(mixture({ scale }).fit(values).model.params.weights).toEqual([1]);
      }
    }
  });

  test("onto one far value does not hide the modes of the rest", () => {
    const fit = mixture().fit([-1e9, ...line.draw(300, 4)]);
    expect(fit.model.params.means.map((mean) => Math.round(Math.max(-100, mean)) + 0)).toEqual([-100, 0, 5]);
    expect(codes(fit)).toContain("collapsed-component");
  });
});

test("impossible requests are refused, and idle columns left out", () => {
  expect(() => mixture({ components: 0 })).toThrow(/whole number/);
  expect(() => mixture({ components: 3 }).fit([1, 2, 2])).toThrow(/too few distinct rows/);
  expect(() => mixture().fit([2, 2])).toThrow(/no spread/);
  const [x, y] = plane.draw(400, 5).columns;
  const wide = mixture({ components: 3 }).fit({
    columns: [x, x.map(() => 7), y, x.map((value, row) => value + y[row])],
  });
  expect(codes(wide)).toEqual(["constant-column", "redundant-column"]);
  expect(wide.logLikelihood).toBeCloseTo(mixture({ components: 3 }).fit({ columns: [x, y] }).logLikelihood, 6);
});

describe("as the density of each class", () => {
  const rowsOf = ({ columns }) => range(columns[0].length).map((row) => columns.map((column) => column[row]));
  const pair = (y) => mixtureOf([blob(0, y, 0.5), blob(6, 6 - y, 0.5)], [1, 1]);
  const rows = [...rowsOf(pair(0).draw(300, 1)), ...rowsOf(pair(6).draw(300, 2))];
  const labels = rows.map((_, row) => (row < 300 ? "a" : "b"));
  const corners = [
    [0, 0],
    [6, 6],
    [0, 6],
    [6, 0],
  ];

  test("one component is QDA", () => {
    const [ours, theirs] = [bayesClassifier(mixture({ components: 1 })), qda()].map(
      ({ fit }) => fit(rows, labels).model.posteriors(corners)[0],
    );
    close([...ours], [...theirs], 10);
  });

  test("missing cells are integrated out of the likelihood that is maximised", () => {
    const random = randomSource(1);
    const holed = rows.map((row) => (random() < 0.4 ? row.with(Number(random() < 0.5), null) : row));
    const { model } = bayesClassifier(mixture({ components: 2 })).fit(holed, labels);
    expect(model.predict(corners)).toEqual(["a", "a", "b", "b"]);
    const { params } = model.model.densities[0];
    const height = (shift, factor) => {
      const means = params.means.with(
        0,
        params.means[0].map((value) => value + shift),
      );
      const covariances = params.covariances.map((matrix) => matrix.map((row) => row.map((cell) => cell * factor)));
      return sum(gaussianMixture({ ...params, means, covariances }).logDensities(holed.slice(0, 300)));
    };
    for (const [shift, factor] of [
      [1e-3, 1],
      [-1e-3, 1],
      [0, 1.001],
      [0, 0.999],
    ])
      expect(height(shift, factor)).toBeLessThan(height(0, 1));
  });

  test.each([undefined, 2])(
    "a class of one row and a column constant in a class are borne (components: %s)",
    (components) => {
      const wider = [...rows.map((row, at) => [...row, at < 300 ? 1 : Math.sin(at)]), [30, 30, 0]];
      const { model } = bayesClassifier(mixture({ components })).fit(wider, [...labels, "c"]);
      expect(
        model.predict([
          [0, 0, 1],
          [6, 0, 0.2],
          [30, 30, 0],
        ]),
      ).toEqual(["a", "b", "c"]);
      expect(model.model.densities.map(({ weights }) => weights.length)).toEqual([2, expect.any(Number), 1]);
    },
  );
});
