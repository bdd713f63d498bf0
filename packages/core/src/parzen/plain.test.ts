import type { KernelName } from "@densitas/schemas";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { dot, range, sum } from "../numeric/arrays.ts";
import { draws, randomSource } from "../numeric/random.ts";
import { standardNormalCdf, standardNormalQuantile } from "../numeric/standard-normal.ts";
import { covarianceOf, summarizeMoments } from "../summaries/moments.ts";
import { loadParzen } from "./density.ts";
import { lineOf } from "./line/line.ts";
import { parzen } from "./parzen.ts";

const KERNELS: KernelName[] = ["gaussian", "box", "ball", "epanechnikov", "triangular"];
const TEN = [2.3, 4.1, 3.2, 5.9, 2.8, 3.7, 7.4, 4.6, 3.1, 5.2];

const box = (t) => (Math.abs(t) <= 3 ** 0.5 ? -Math.log(12) / 2 : -Infinity);
const LOG_KERNELS = {
  gaussian: (t) => -(t * t + Math.log(2 * Math.PI)) / 2,
  box,
  ball: box,
  epanechnikov: (t) => Math.log((Math.max(0, 1 - (t * t) / 5) * 0.75) / 5 ** 0.5),
  triangular: (t) => Math.log(Math.max(0, 1 - Math.abs(t) / 6 ** 0.5) / 6 ** 0.5),
};
const within = (t, variance) => Math.max(-1, Math.min(1, t / Math.sqrt(variance)));
const CDFS = {
  gaussian: standardNormalCdf,
  box: (t) => (1 + within(t, 3)) / 2,
  ball: (t) => (1 + within(t, 3)) / 2,
  epanechnikov: (t) => ((1 + within(t, 5)) ** 2 * (2 - within(t, 5))) / 4,
  triangular: (t) => (t < 0 ? (1 + within(t, 6)) ** 2 / 2 : 1 - (1 - within(t, 6)) ** 2 / 2),
};

function logMean(logs, weights) {
  const peak = Math.max(...logs);
  if (peak === -Infinity) return peak;
  return (
    peak +
    Math.log(
      dot(
        logs.map((value) => Math.exp(value - peak)),
        weights,
      ) / sum(weights),
    )
  );
}

function expectLog(got, want) {
  if (want === -Infinity) expect(got).toBe(want);
  else expect(Math.abs(got - want)).toBeLessThan(1e-9 + 1e-13 * Math.abs(want));
}

/** Clusters with gaps, heavy tails, ties and weights of very different sizes. */
function awkward(seed, size, offset) {
  const random = randomSource(seed);
  const normal = () => standardNormalQuantile(random());
  const makers = [normal, () => 40 + normal() / 50, () => normal() / normal(), () => Math.round(3 * normal())];
  const values = range(size).map(() => offset + makers[Math.floor(random() * (1 + (seed % 4)))]());
  const weights = values.map(() => (seed % 3 === 0 ? 1 : Math.exp((seed % 3) ** 3 * normal())));
  const points = range(40).map(() => values[Math.floor(random() * size)] + normal() * 10 ** (5 * random() - 3));
  return { values, weights, points };
}

const cases = fc.record({
  seed: fc.nat(1e6),
  size: fc.constantFrom(1, 7, 90, 1500),
  offset: fc.constantFrom(0, -3, 1.7e9),
  bandwidth: fc.constantFrom(0.0007, 0.03, 0.31, 9),
});

describe("one variable", () => {
  it.each(KERNELS)("%s: density and tails equal the direct sums", (kernel) => {
    const property = fc.property(cases, ({ seed, size, offset, bandwidth }) => {
      const { values, weights, points } = awkward(seed, size, offset);
      const { model } = parzen({ bandwidth, kernel }).fit(values, { weights });
      const logs = model.logDensities(points);
      points.forEach((x, at) => {
        const ts = values.map((value) => (x - value) / bandwidth);
        expectLog(logs[at], logMean(ts.map(LOG_KERNELS[kernel]), weights) - Math.log(bandwidth));
        for (const [got, side] of [
          [model.cdf(x), 1],
          [model.survival(x), -1],
        ]) {
          const want =
            dot(
              ts.map((t) => CDFS[kernel](side * t)),
              weights,
            ) / sum(weights);
          expect(Math.abs(got - want)).toBeLessThan(1e-9 * want + (kernel === "gaussian" ? 1e-290 : 1e-15));
        }
      });
    });
    fc.assert(property, { numRuns: kernel === "gaussian" ? 30 : 10 });
  });

  it("sums kernels of several widths", () => {
    const property = fc.property(cases, ({ seed, size, offset, bandwidth }) => {
      const { values, weights, points } = awkward(seed, size, offset);
      const widths = Float64Array.from(values, (_, row) => 5 ** (row % 4));
      const windows = { columns: [new Float64Array(values)], weights: new Float64Array(weights) };
      const line = lineOf({ ...windows, kernel: "gaussian" }, bandwidth, widths);
      for (const x of points) {
        const ts = values.map((value, row) => (x - value) / (bandwidth * widths[row]));
        const logs = ts.map((t, row) => LOG_KERNELS.gaussian(t) - Math.log(bandwidth * widths[row]));
        expectLog(line.logDensity(x), logMean(logs, weights));
        expect(line.cdf(x)).toBeCloseTo(dot(ts.map(standardNormalCdf), weights) / sum(weights), 9);
      }
    });
    fc.assert(property, { numRuns: 25 });
  });

  it("sums unweighted values with many ties as the direct sum does", () => {
    const property = fc.property(cases, fc.constantFrom(0.01, 1, 100), ({ seed, size, offset, bandwidth }, step) => {
      const { values, points } = awkward(seed, size, offset);
      const repeated = values.map((value) => step * Math.round(value / step));
      const distinct = [...new Set(repeated)];
      const weights = distinct.map((value) => repeated.filter((other) => other === value).length);
      // Enough copies that the series are used, and not the direct sum.
      const { model } = parzen({ bandwidth }).fit(range(Math.ceil(300 / size)).flatMap(() => repeated));
      for (const x of points) {
        const ts = distinct.map((value) => (x - value) / bandwidth);
        expectLog(model.logDensity(x), logMean(ts.map(LOG_KERNELS.gaussian), weights) - Math.log(bandwidth));
        expect(model.cdf(x)).toBeCloseTo(dot(ts.map(standardNormalCdf), weights) / size, 9);
      }
    });
    fc.assert(property, { numRuns: 50 });
  });

  it.each(["box", "epanechnikov", "triangular"])("%s: sums so many values that they are taken in chunks", (kernel) => {
    // Seed 3 gives equal weights, which are left out.
    for (const [seed, bandwidth] of [
      [3, 0.0007],
      [3, 0.31],
      [7, 0.03],
    ]) {
      const { values, weights, points } = awkward(seed, 140_002, 0);
      const { model } = parzen({ bandwidth, kernel }).fit(values, seed === 3 ? {} : { weights });
      const ends = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
      for (const x of [...points.slice(0, 8), ...ends, 1 + bandwidth]) {
        const mean = (f) =>
          values.reduce((total, value, row) => total + weights[row] * f((x - value) / bandwidth), 0) / sum(weights);
        expectLog(model.logDensity(x), Math.log(mean((t) => Math.exp(LOG_KERNELS[kernel](t))) / bandwidth));
        expect(model.cdf(x)).toBeCloseTo(mean(CDFS[kernel]), 10);
        expect(model.survival(x)).toBeCloseTo(
          mean((t) => CDFS[kernel](-t)),
          10,
        );
      }
    }
  });

  it("matches mpmath far from the data", () => {
    const { model } = parzen({ bandwidth: 0.5 }).fit(TEN);
    expectLog(model.logDensity(30), -1024.0483764456387);
    expectLog(model.logDensity(-200), -81853.10837644564);
    expect(model.logDensity(1e100) / -2e200).toBeCloseTo(1, 12);
    expect([1e308, Infinity, Number.NaN].map(model.logDensity)).toEqual([-Infinity, -Infinity, Number.NaN]);
    expect([-Infinity, -1e308, 1e308, Infinity].map(model.cdf)).toEqual([0, 0, 1, 1]);
  });

  it("gives the same numbers whatever was asked before, and after reloading", () => {
    const { values, weights, points } = awkward(7, 500, 0);
    const { model } = parzen({ bandwidth: 0.2 }).fit(values, { weights });
    const reloaded = loadParzen(JSON.parse(JSON.stringify(model)));
    expect([...reloaded.logDensities(points.toReversed())].reverse()).toEqual(points.map(model.logDensity));
  });

  it.each(KERNELS)("%s: quantiles invert the cdf, and draws have the moments", (kernel) => {
    const { model } = parzen({ bandwidth: 1.5, kernel }).fit(TEN);
    for (const p of [1e-6, 0.3, 0.5, 0.99]) expect(model.cdf(model.quantile(p)) / p).toBeCloseTo(1, 8);
    expect(model.mean).toBeCloseTo(4.23, 12);
    expect(model.variance).toBeCloseTo(2.2321 + 2.25, 12);
    const drawn = model.draw(20000);
    for (const x of [1, 4, 8])
      expect(drawn.filter((value) => value <= x).length / 20000).toBeCloseTo(model.cdf(x), 1.8);
  });

  it("takes the start of a gap as the quantile that falls in it", () => {
    const { model } = parzen({ bandwidth: 1, kernel: "box" }).fit([0, 100]);
    expect(model.quantile(0.5)).toBeCloseTo(Math.sqrt(3), 6);
    expect(model.quantile(0)).toBe(-Math.sqrt(3));
  });

  it.each(KERNELS)("%s: finds the modes", (kernel) => {
    const modes = parzen({ bandwidth: 1, kernel }).fit([0, 0, 50, 1e6]).model.modes();
    expect(modes).toEqual([0, 50, 1e6].map((mode) => expect.closeTo(mode, kernel.startsWith("b") ? 1 : 4)));
  });

  it("splits one mode in two when the values are more than two bandwidths apart", () => {
    const count = (bandwidth) => parzen({ bandwidth }).fit([-1, 1]).model.modes().length;
    expect([count(1.01), count(0.99)]).toEqual([1, 2]);
  });
});

describe("several variables", () => {
  const matrix = [
    [2, 0.6],
    [0.6, 0.5],
  ];
  const quadratic = ([a, b]) => (0.5 * a * a - 1.2 * a * b + 2 * b * b) / 0.64;

  it("Gaussian sums equal the direct ones, with any bandwidth, offset and outlier", () => {
    const property = fc.property(cases, fc.constantFrom(0, 1e12), ({ seed, size, offset, bandwidth }, outlier) => {
      const [first, second] = [awkward(seed, size, offset), awkward(seed + 1, size, 0)];
      const rows = first.values.map((value, row) => [value + (row === 0 ? outlier : 0), second.values[row]]);
      const points = first.points.slice(0, 9).map((value, row) => [value, second.points[row]]);
      const forms = [
        [bandwidth, ([a, b]) => (a * a + b * b) / bandwidth ** 2, bandwidth ** 2],
        [[bandwidth, 2], ([a, b]) => (a / bandwidth) ** 2 + (b / 2) ** 2, 2 * bandwidth],
        [matrix, quadratic, 0.8],
      ] as const;
      for (const [given, distance, volume] of forms) {
        const logs = parzen({ bandwidth: given }).fit(rows, { weights: first.weights }).model.logDensities(points);
        points.forEach(([x, y], at) => {
          const terms = rows.map(([a, b]) => -distance([x - a, y - b]) / 2 - Math.log(2 * Math.PI * volume));
          expectLog(logs[at], logMean(terms, first.weights));
        });
      }
    });
    fc.assert(property, { numRuns: 25 });
  });

  it.each(KERNELS)("%s: integrates to one with the stated variance, and to its marginal", (kernel) => {
    const { model } = parzen({ bandwidth: [1, 0.5], kernel }).fit([[0, 0]]);
    const axis = range(300).map((index) => (index - 149.5) * (Math.sqrt(3) / 50));
    const step = axis[1] - axis[0];
    const slices = axis.map((x) => (sum(model.logDensities(axis.map((y) => [x, y / 2])).map(Math.exp)) * step) / 2);
    expect(sum(slices) * step).toBeCloseTo(1, 2);
    expect(
      dot(
        slices,
        axis.map((x) => x * x),
      ) * step,
    ).toBeCloseTo(1, 2);
    for (const at of [150, 120, 105]) expect(Math.exp(model.logDensity([axis[at], null]))).toBeCloseTo(slices[at], 1.9);
  });

  it.each(KERNELS)("%s: marginals of many axes keep unit variance, and draws the covariance", (kernel) => {
    for (const dimension of [3, 4, 6]) {
      const { model } = parzen({ bandwidth: 1, kernel }).fit([range(dimension).map(() => 0)]);
      const axis = range(2400).map((index) => (index - 1199.5) * (Math.sqrt(3) / 300));
      const masses =
        model
          .marginal?.([1])
          .logDensities(axis)
          .map((log) => Math.exp(log) * (axis[1] - axis[0])) ?? [];
      expect(sum(masses)).toBeCloseTo(1, 4);
      expect(
        dot(
          masses,
          axis.map((x) => x * x),
        ),
      ).toBeCloseTo(1, 4);
    }
    const drawn = parzen({ bandwidth: matrix, kernel })
      .fit([[5, 5]])
      .model.draw(20000);
    expect(covarianceOf(summarizeMoments(drawn as never))).toEqual(
      matrix.map((row) => row.map((cell) => expect.closeTo(cell, 1))),
    );
  });

  it("keeps its own copy of the columns", () => {
    const columns = [draws(5, randomSource(1)), draws(5, randomSource(2))];
    const fit = () => parzen({ bandwidth: 1 }).fit({ columns }).model;
    const [before, model] = [fit().logDensity([0, 0]), fit()];
    columns[0].fill(9);
    expect(model.logDensity([0, 0])).toBe(before);
  });
});

it("refuses bad options and damaged models", () => {
  for (const bandwidth of [0, -1, Number.NaN, [1, 0], "wide"])
    expect(() => parzen({ bandwidth } as never)).toThrow(/bandwidth|rule/);
  expect(() => parzen({ kernel: "cosine" as never })).toThrow(/no kernel "cosine"/);
  expect(() => parzen({ bandwidth: [1, 2] }).fit(TEN)).toThrow(/2 values, but the data has 1 column/);
  expect(() =>
    parzen({
      bandwidth: [
        [1, 2],
        [2, 1],
      ],
    }).fit([[0, 0]]),
  ).toThrow(/positive definite/);
  const saved = parzen({ bandwidth: 1 }).fit(TEN).model.toJSON();
  for (const damage of [
    { weights: [1] },
    { columns: [[]] },
    { columns: [[1], [1, 2]] },
    { params: { bandwidth: -1, kernel: "box" } },
  ]) {
    expect(() => loadParzen({ ...saved, ...damage } as never)).toThrow(/Parzen windows need|bandwidth/);
  }
});
