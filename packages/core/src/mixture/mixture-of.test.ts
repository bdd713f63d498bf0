import { expect, test } from "vitest";
import { transformed } from "../density/transformed.ts";
import { normal } from "../families/normal.ts";
import { gaussian } from "../gaussian/multivariate-normal.ts";
import { randomSource } from "../numeric/random.ts";
import { meanOf, summarizeMoments } from "../summaries/moments.ts";
import { kMeans } from "./k-means.ts";
import { mixtureOf } from "./mixture-of.ts";

const [left, right] = [normal({ mean: -2, sd: 1 }), normal({ mean: 3, sd: 0.5 })];
const both = mixtureOf([left, right], [1, 3]);
const round = (x) =>
  gaussian({
    mean: [x, 2 * x],
    covariance: [
      [1, 0],
      [0, 1],
    ],
  });

test("a mixture is the weighted sum of its components, far tails included", () => {
  const direct = Math.log(0.25 * Math.exp(left.logDensity(1)) + 0.75 * Math.exp(right.logDensity(1)));
  expect(both.logDensity(1)).toBeCloseTo(direct, 12);
  expect(both.logDensity(-500)).toBeCloseTo(left.logDensity(-500) + Math.log(0.25), 8);
  expect(both.mean).toBe(1.75);
  expect(both.variance).toBeCloseTo(0.25 * 5 + 0.75 * 9.25 - 1.75 ** 2, 12);
  for (const p of [1e-20, 0.2, 0.9]) expect(both.cdf(both.quantile(p)) / p).toBeCloseTo(1, 9);
  expect([both.quantile(0), both.quantile(1)]).toEqual([-Infinity, Infinity]);
  expect(both.draw(20000, 1).filter((x) => x < 0.5).length / 20000).toBeCloseTo(both.cdf(0.5), 1.7);
});

test("a missing cell is integrated out of each component", () => {
  const expected = mixtureOf([normal({ mean: 0, sd: 1 }), normal({ mean: 4, sd: 1 })], [1, 1]).logDensity(1);
  expect(mixtureOf([round(0), round(2)], [1, 1]).logDensity([null, 1])).toBeCloseTo(expected, 12);
});

test("k-means finds separate groups, and no more parts than distinct rows", () => {
  const { columns } = mixtureOf([round(0), round(20), round(40)], [1, 2, 1]).draw(2000, 2);
  const options = { random: randomSource(), iterations: 20 };
  const { parts, codes } = kMeans({ columns, size: 2000 }, 3, { ...options, scales: [1, 1] });
  expect(parts.map((part) => Math.abs(Math.round(meanOf(part)[0]))).sort()).toEqual([0, 20, 40]);
  expect(parts.map(({ weight }) => weight)).toEqual([0, 1, 2].map((at) => codes.filter((code) => code === at).length));
  expect(
    kMeans({ columns: [Float64Array.of(1, 1, 2, 2)], size: 4 }, 3, { ...options, scales: [1] }).parts,
  ).toHaveLength(2);
});

test.each(["log", "cube-root", "probit"])("the density under %s is the slope of its cdf", (name) => {
  const model = transformed(normal({ mean: 0.3, sd: 0.7 }), name);
  const slope = (model.cdf(0.400001) - model.cdf(0.399999)) / 2e-6;
  expect(Math.exp(model.logDensity(0.4))).toBeCloseTo(slope, 7);
  expect(model.quantile(1 - model.survival(0.4))).toBeCloseTo(0.4, 10);
  const below = model.draw(20000).map((x) => Number(x <= 0.4));
  expect(meanOf(summarizeMoments({ columns: [below] }))[0]).toBeCloseTo(model.cdf(0.4), 1.7);
});

test("there is no mass outside a transform's domain", () => {
  expect([...transformed(left, "log").logDensities([-1, 0])]).toEqual([-Infinity, -Infinity]);
  const share = transformed(left, "probit");
  expect([share.logDensity(1), share.cdf(2), share.cdf(-1), share.survival(0)]).toEqual([-Infinity, 1, 0, 1]);
});
