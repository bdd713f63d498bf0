import { expect, test } from "vitest";
import { multivariateT } from "../bayes/multivariate-t.ts";
import { defineDensity } from "../density/density.ts";
import { pointScorer } from "../density/scorer.ts";
import {
  beta,
  cauchy,
  exponential,
  gamma,
  geometric,
  laplace,
  lognormal,
  normal,
  poisson,
  uniform,
} from "../families/index.ts";
import { gaussian } from "../gaussian/multivariate-normal.ts";
import { histogram } from "../histogram/histogram.ts";
import { mixtureOf } from "../mixture/mixture-of.ts";
import { nearestNeighbors } from "../neighbors/nearest-neighbors.ts";
import { range, sum } from "../numeric/arrays.ts";
import { findRoot } from "../numeric/roots.ts";
import { rarity } from "./rarity.ts";

const standard = normal({ mean: 0, sd: 1 });
const covariance = [
  [1, 0.5],
  [0.5, 1],
];
const near = (model, points, expected, tolerance) => {
  const found = rarity(model).of(points);
  points.forEach((point, at) => {
    expect(Math.abs(found[at] / expected(point) - 1), `at ${point}`).toBeLessThan(tolerance);
  });
};
const twoSided = (model, centre) => (x) => 2 * model.survival(centre + Math.abs(x - centre));

test("normals and Student t's have closed forms, of whichever cells are present", () => {
  near(standard, [0, 1.96, -30], twoSided(standard, 0), 1e-10);
  const squared = ([x, y]) => (x * x - x * y + y * y) / 0.75;
  const points = [
    [0, 0],
    [1, -2],
    [20, 3],
  ];
  const model = gaussian({ mean: [0, 0], covariance });
  near(model, points, (point) => Math.exp(-squared(point) / 2), 1e-10);
  near(model, [[null, 2.5]], () => 2 * standard.survival(2.5), 1e-10);
  near(
    multivariateT({ df: 3, location: [0, 0], scale: covariance }),
    points,
    (point) => (1 + squared(point) / 3) ** -1.5,
    1e-10,
  );
  expect([...rarity(model).of([[null, null]])]).toEqual([Number.NaN]);
});

test.each([
  [laplace({ location: 1.7e9, scale: 1 }), [1.7e9 + 0.01, 1.7e9 - 3, 1.7e9 + 500], 1.7e9],
  [cauchy({ location: 0, scale: 1e-9 }), [0, 1e-11, 1e-9, -1e-3, 1e12], 0],
  [mixtureOf([standard], [1]), [0, 0.001, 1, -5, 12], 0],
])("the integral of a symmetric density is its two tails (%#)", (model, points, centre) => {
  near(model, points, twoSided(model, centre), 1e-4);
});

test("poles, edges and flat stretches are handled", () => {
  for (const model of [exponential({ rate: 2 }), gamma({ shape: 0.1, rate: 1 })])
    near(model, [1e-20, 0.01, 3, 100], model.survival, 1e-4);
  const arch = beta({ alpha: 0.1, beta: 0.1 });
  near(arch, [0.4, 1e-5], (x) => 1 - 2 * arch.cdf(x), 1e-3);
  expect([...rarity(uniform({ min: 1, max: 2 })).of([1.5, 3, null])]).toEqual([1, 0, Number.NaN]);
});

test("a skewed density counts both of its tails", () => {
  const model = lognormal({ meanlog: 0, sdlog: 2 });
  // The density is symmetric in log x about the mode, exp(−4).
  near(model, [0.1, 50, 1e9], (x) => model.survival(x) + model.cdf(Math.exp(-8) / x), 1e-4);
});

test("the valley between two modes is rare, though its percentile is ordinary", () => {
  const model = mixtureOf([normal({ mean: -6, sd: 1 }), normal({ mean: 6, sd: 1 })], [1, 1]);
  const outer = (x) => findRoot((y) => model.logDensity(y) - model.logDensity(x), 6, 30);
  near(model, [0, 0.5, 4], (x) => 2 * (model.survival(outer(x)) + model.cdf(x) - 0.5), 1e-3);
  expect(rarity(model).of([0])[0]).toBeLessThan(1e-8);
});

test("a discrete model sums the probabilities that are no higher", () => {
  const model = poisson({ rate: 4 });
  const terms = [...model.logDensities(range(300))].map(Math.exp);
  near(model, [0, 3, 4, 9, 100], (k) => sum(terms.filter((term) => term <= terms[k] * (1 + 1e-12))), 1e-9);
  expect(rarity(model).of([2.5])[0]).toBe(0);
  const broad = geometric({ p: 1e-8 });
  near(broad, [1e7, 1e9], (k) => broad.survival(k - 1), 1e-4);
  near(histogram({ bins: 3 }).fit([0, 1, 1, 3, 3, 3]).model, [0, 1, 2], (x) => [1, 3, 6][x] / 6, 1e-12);
});

test("counts whose tail never ends are not summed term by term", () => {
  let asked = 0;
  const scorer = pointScorer(1, ([k]) => {
    asked++;
    return k >= 0 ? -Math.log(k + 1) - Math.log(k + 2) : -Infinity;
  });
  const draw = (count) => new Float64Array(count).map((_, at) => Math.floor(count / (at + 1)) - 1);
  const model = defineDensity({ kind: "zipf", dimension: 1, params: {}, discrete: true, scorer, draw });
  expect(rarity(model, { draws: 1000 }).of([9])[0]).toBeCloseTo(0.1, 1);
  expect(asked).toBeLessThan(100_000);
});

test("a density that has nothing but its values has a rarity", () => {
  const scorer = pointScorer(1, ([x]) => Math.log(Math.max(0, 1 - Math.abs(x - 5))));
  near(defineDensity({ kind: "tent", dimension: 1, params: {}, scorer }), [4.001, 4.5, 5], (x) => (x - 4) ** 2, 1e-3);
});

test("other densities are simulated, with a seed and a stated resolution", () => {
  const model = mixtureOf([gaussian({ mean: [0, 0], covariance })], [1]);
  const rare = rarity(model, { draws: 19999 });
  expect([rare.method, rare.resolution]).toEqual(["simulated", 5e-5]);
  const found = rare.of([
    [1, 1],
    [50, 0],
  ]);
  expect([...found]).toEqual([expect.closeTo(Math.exp(-2 / 3), 1.7), 5e-5]);
  expect(rarity(model, { draws: 19999 }).of([[1, 1]])[0]).toBe(found[0]);
  expect(() => rarity(nearestNeighbors().fit([1, 2, 4]).model)).toThrow(/does not integrate/);
});
