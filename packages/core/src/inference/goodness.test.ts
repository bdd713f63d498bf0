import { expect, test } from "vitest";
import { sortedTally } from "../data/tally.ts";
import { exponential, gamma, normal, poisson, uniform, weibull } from "../families/index.ts";
import { mle } from "../likelihood/mle.ts";
import { randomSource } from "../numeric/random.ts";
import { goodnessOfFit } from "./goodness.ts";
import { gridStep } from "./rounding.ts";

const values = [1.2, 3.4, 0.7, 5.9, 2.2, 2.8, 9.1, 4.4, 1.9, 3.1, 6.5, 0.9];
const bell = normal({ mean: 10, sd: 1 });
const life = weibull({ shape: 2, scale: 10 });

function censoredLives(size, random) {
  const [lives, ends] = [life.draw(size, random), life.draw(size, random)];
  return [lives.map((x, row) => Math.min(x, ends[row])), { censored: lives.map((x, row) => Number(x > ends[row])) }];
}

test("the p-value allows for the fitted parameter as scipy's does, and the seed fixes it", () => {
  const result = goodnessOfFit(mle(exponential), values);
  expect(result.ad.statistic).toBeCloseTo(0.5203425490943587, 10);
  expect(Math.abs(result.ad.pValue - 0.453)).toBeLessThan(0.12);
  expect(goodnessOfFit(mle(exponential), values)).toEqual(result);
  expect(goodnessOfFit(mle(exponential), values, { seed: 2 })).not.toEqual(result);
});

test("chi-squared pools the thin tail, as scipy gives it for the pooled cells", () => {
  const { chiSquared } = goodnessOfFit(mle(poisson), [0, 1, 2, 3, 4, 5], { weights: [30, 52, 55, 33, 18, 12] });
  expect(chiSquared).toEqual({
    statistic: expect.closeTo(0.9544556746, 8),
    df: 4,
    pValue: expect.closeTo(0.9166215569, 8),
  });
});

test.each([
  ["many values", normal, (random) => [bell.draw(1500, random)]],
  ["coarsely rounded values", normal, (random) => [bell.draw(20_000, random).map(Math.round)]],
  ["digits", uniform, (random) => [uniform({ min: 0, max: 10 }).draw(2000, random).map(Math.floor)]],
  ["counts", poisson, (random) => [poisson({ rate: 3 }).draw(200, random)]],
  ["censored values", weibull, (random) => censoredLives(60, random)],
])("under the true family, p-values for %s are spread evenly", (_, family, make) => {
  const random = randomSource(7);
  const pValues = Array.from({ length: 24 }, () => goodnessOfFit(mle(family), ...make(random)).ks.pValue);
  expect(Math.abs(pValues.reduce((a, b) => a + b) / 24 - 0.5)).toBeLessThan(0.18);
  expect(pValues.filter((p) => p < 0.05).length).toBeLessThan(5);
});

test("a wrong family is rejected, rounded or censored too", () => {
  const skewed = gamma({ shape: 3, rate: 1 }).draw(400, 1);
  expect(goodnessOfFit(mle(normal), skewed)).toMatchObject({ verdict: "misfit", method: "values", drawn: 250 });
  expect(goodnessOfFit(mle(normal), skewed.map(Math.round))).toMatchObject({ verdict: "misfit", method: "rounded" });
  const censored = goodnessOfFit(mle(exponential), ...censoredLives(2000, randomSource(1)));
  expect(censored).toMatchObject({ verdict: "misfit", method: "kaplan-meier", subsample: 400 });
});

test("rounding does not make a true family fail on censored rows", () => {
  const [lives, options] = censoredLives(600, randomSource(1));
  const weeks = lives.map((x) => Math.max(0.25, Math.round(x)));
  expect(goodnessOfFit(mle(weibull), weeks, options).verdict).toBe("fits");
  expect(goodnessOfFit(mle(exponential), weeks, options).verdict).toBe("misfit");
  const tenths = life.draw(1000, 1).map((x) => Math.round(x) * 0.1);
  const [lower, upper] = [tenths.map((x) => Math.max(0, x - 0.05)), tenths.map((x) => x + 0.05)];
  expect(goodnessOfFit(mle(weibull), lower, { upper }).verdict).toBe("fits");
});

test.each([
  ["up", Math.ceil],
  ["down", Math.floor],
])("lifetimes that were rounded %s fit their own family, and no other", (_, round) => {
  const random = randomSource(2);
  const verdict = (family, lives, options) => goodnessOfFit(mle(family), lives.map(round), options).verdict;
  const waits = exponential({ rate: 0.2 }).draw(20_000, random);
  const stopped = [waits.map((x) => Math.min(x, 12)), { censored: waits.map((x) => Number(x > 12)) }];
  expect(verdict(exponential, ...stopped)).toBe("fits");
  expect(verdict(normal, ...stopped)).toBe("misfit");
  const ends = life.draw(20_000, random);
  const withdrawn = [
    waits.map((x, row) => Math.min(x, ends[row])),
    { censored: waits.map((x, row) => +(x > ends[row])) },
  ];
  expect(verdict(exponential, ...withdrawn)).toBe("fits");
});

test("a test on drawn censored rows allows for the drawing", () => {
  const random = randomSource(3);
  const results = Array.from({ length: 24 }, () => goodnessOfFit(mle(weibull), ...censoredLives(420, random)));
  expect(results[0].subsample).toBe(400);
  expect(results.filter(({ verdict }) => verdict !== "fits").length).toBeLessThan(4);
});

test("a table of billions is judged at its full weight", () => {
  const cells = Array.from({ length: 15 }, (_, at) => at + 3);
  const weights = cells.map((x) => Math.round(1e10 * (bell.cdf(x + 0.5) - bell.cdf(x - 0.5))));
  expect(goodnessOfFit(mle(normal), cells, { weights }).verdict).toBe("fits");
  weights[6] *= 1.001;
  expect(goodnessOfFit(mle(normal), cells, { weights }).verdict).toBe("misfit");
});

test("too few distinct values give no test", () => {
  expect(goodnessOfFit(mle(normal), [1, 2], { weights: [50, 50] })).toBeUndefined();
});

test("the step of rounded data is found at any offset", () => {
  const stepOf = (...some) => gridStep(sortedTally(Float64Array.from(some)));
  expect([stepOf(10000000.1, 10000000.3, 10000000.6), stepOf(20, 45, 60), stepOf(0.5, 1.5, 3.5)]).toEqual([0.1, 5, 1]);
  expect(stepOf(1, Math.PI, Math.E)).toBeUndefined();
});
