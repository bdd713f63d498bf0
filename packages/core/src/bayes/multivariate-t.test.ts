import { expect, test } from "vitest";
import { toSample } from "../data/convert.ts";
import { summarizeMoments } from "../summaries/moments.ts";
import { multivariateT } from "./multivariate-t.ts";
import { updateWishart, wishartPredictive } from "./wishart.ts";

// biome-ignore format: a matrix
const scale = [[2, 0.3], [0.3, 1]];

test("the normal-inverse-Wishart predictive agrees with scipy", () => {
  const rows = toSample({ columns: [Float64Array.of(1, 2, 1.5, 3.2), Float64Array.of(2.5, 2.9, 4, 5.1)] });
  const posterior = updateWishart({ mean: [0, 1], kappa: 0.5, df: 4, scale }, summarizeMoments(rows));
  const density = multivariateT(wishartPredictive(posterior));
  expect(density.logDensity([2, 3])).toBeCloseTo(-2.0348211163312726, 12);
  expect(density.logDensity([-4, 9])).toBeCloseTo(-16.7715847593899, 12);
});

test("a missing cell is integrated out: with one degree of freedom the marginal is Cauchy", () => {
  const density = multivariateT({ df: 1, location: [5, 1], scale });
  expect(density.logDensity([null, 3])).toBeCloseTo(-Math.log(Math.PI * 5), 12);
});

test("with very many degrees of freedom it is normal", () => {
  const density = multivariateT({ df: 1e14, location: [0], scale: [[1]] });
  expect(density.logDensity(2)).toBeCloseTo(-2 - Math.log(2 * Math.PI) / 2, 10);
});

test("draws have the covariance scale × df / (df − 2)", () => {
  const { scatter, weight } = summarizeMoments(multivariateT({ df: 10, location: [5, 1], scale }).draw(40_000));
  expect(scatter[0][0] / weight).toBeCloseTo(2.5, 1);
  expect(scatter[0][1] / weight).toBeCloseTo(0.375, 1);
});
