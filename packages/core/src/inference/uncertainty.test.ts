import fc from "fast-check";
import { expect, test } from "vitest";
import { sortedTally } from "../data/tally.ts";
import * as all from "../families/index.ts";
import { mle } from "../likelihood/mle.ts";
import { randomSource } from "../numeric/random.ts";
import { orderInterval } from "./order-interval.ts";
import { uncertainty } from "./uncertainty.ts";

const { bernoulli, cauchy, gamma, gumbel, laplace, logistic, normal, pareto, poisson, studentT, uniform, weibull } =
  all;
const values = [1.2, 3.4, 0.7, 5.9, 2.2, 2.8, 9.1, 4.4, 1.9, 3.1, 6.5, 0.9];
const n = values.length;

function expectNear(actual, wanted, tolerance) {
  expect(actual).toHaveLength(wanted.length);
  for (const [at, value] of wanted.entries()) expect(Math.abs(actual[at] / value - 1)).toBeLessThan(tolerance);
}

test("a normal mean gets Student's interval, or the normal one where the sd is known", () => {
  const sure = uncertainty(normal, values);
  expectNear(sure.intervals().mean, [1.8858582295944966, 5.130808437072169], 1e-5);
  const { mean, sd } = sure.model.params;
  expectNear(Object.values(sure.standardErrors()), [sd / Math.sqrt(n), sd / Math.sqrt(2 * n)], 1e-4);
  const reach = (2.5758293035489 * 2) / Math.sqrt(n);
  const known = uncertainty(normal, values, { fix: { sd: 2 } }).intervals(0.99);
  expect(Object.keys(known)).toEqual(["mean"]);
  expectNear(known.mean, [mean - reach, mean + reach], 1e-7);
});

test("profiles of a parameter and of a quantile agree with those traced by scipy", () => {
  const sure = uncertainty(weibull, values);
  expectNear(sure.intervals().shape, [0.8800075203784825, 2.2864366642001235], 1e-4);
  expectNear(sure.quantileInterval(0.1), [0.23434492123643286, 1.805464044251548], 1e-4);
});

test("the ends of the uniform and the Pareto get their exact intervals", () => {
  const stretch = 0.05 ** (-1 / (n - 1)) - 1;
  const both = uncertainty(uniform, values);
  expectNear(both.intervals().min, [0.7 - 8.4 * stretch, 0.7], 1e-4);
  expectNear(both.intervals().max, [9.1, 9.1 + 8.4 * stretch], 1e-4);
  expect(both.standardErrors()).toEqual({});
  expectNear(uncertainty(uniform, values, { fix: { min: 0 } }).intervals().max, [9.1, 9.1 * 20 ** (1 / n)], 1e-6);
  const tail = uncertainty(pareto, values);
  expectNear(tail.intervals().scale, [0.7 * Math.exp(-stretch / tail.model.params.shape), 0.7], 1e-4);
});

test("no event at all gives the rule of three", () => {
  const zeros = new Array(40).fill(0);
  expect(uncertainty(poisson, zeros).intervals().rate).toEqual([0, expect.closeTo(Math.log(20) / 40, 7)]);
  expect(uncertainty(bernoulli, zeros).intervals().p).toEqual([0, expect.closeTo(1 - 0.05 ** (1 / 40), 7)]);
});

test("an end that the data does not bound is open", () => {
  const sure = uncertainty(studentT, [-4.1, -1.3, -0.9, -0.4, -0.1, 0.2, 0.5, 0.8, 1.4, 3.6]);
  expect(sure.intervals().df[1]).toBe(Infinity);
  expect(sure.intervals().df[0]).toBeGreaterThan(0);
});

test("results follow a change of units and offset, and weight 2 equals a repeated row", () => {
  const changes = fc.tuple(
    fc.constantFrom(logistic, cauchy, gumbel, laplace),
    fc.integer({ min: -12, max: 12 }),
    fc.integer({ min: -1e7, max: 1e7 }),
  );
  const follows = fc.property(changes, ([family, power, offset]) => {
    const plain = uncertainty(family, [...values, values[0]]);
    const weights = values.map((_, row) => (row === 0 ? 2 : 1));
    const moved = uncertainty(
      family,
      values.map((x) => (x + offset) * 10 ** power),
      { weights },
    );
    const back = (x) => x / 10 ** power;
    expectNear(Object.values(moved.standardErrors()).map(back), Object.values(plain.standardErrors()), 1e-3);
    expectNear(
      moved.quantileInterval(0.9).map((x) => back(x) - offset),
      plain.quantileInterval(0.9),
      1e-3,
    );
  });
  fc.assert(follows, { seed: 1, numRuns: 20 });
});

test("standard errors keep their digits where parameters nearly follow from each other, and at huge weights", () => {
  const narrow = uncertainty(
    gamma,
    values.map((x) => 250 + x * 1e-5),
  );
  expectNear([narrow.standardErrors().shape], [narrow.model.params.shape * Math.sqrt(2 / n)], 1e-3);
  const many = uncertainty(weibull, values, { weights: values.map(() => 1e10) }).standardErrors();
  expectNear([many.shape * 1e5], [uncertainty(weibull, values).standardErrors().shape], 1e-3);
});

test.each([
  [logistic, Math.sqrt(3)],
  [laplace, 1],
])("thinned rows give the errors of all the rows", (family, factor) => {
  const size = 50_000;
  const model = family({ location: 0, scale: 1 });
  const ideal = Array.from({ length: size }, (_, row) => model.quantile((row + 0.5) / size));
  const sure = uncertainty(family, ideal);
  expect(sure.model.params).toEqual(mle(family).fit(ideal).model.params);
  const error = factor / Math.sqrt(size);
  expectNear([sure.standardErrors().location], [error], 1e-3);
  expectNear(sure.intervals().location, [-1.96 * error, 1.96 * error], 2e-3);
});

test("an outer quantile of the uniform is covered as often as promised", () => {
  const [truth, random] = [uniform({ min: 0, max: 1 }), randomSource(1)];
  const hits = Array.from({ length: 400 }, () =>
    uncertainty(uniform, truth.draw(30, random)).quantileInterval(0.95, 0.8),
  );
  expect(Math.abs(hits.filter(([low, high]) => low <= 0.95 && 0.95 <= high).length / 400 - 0.8)).toBeLessThan(0.05);
});

test("the interval from ordered values agrees with scipy, and is open past the data", () => {
  const data = sortedTally(Float64Array.from({ length: 100 }, (_, row) => row + 1));
  expect(orderInterval(data, 0.3, 0.95)).toEqual([21, 40]);
  expect(orderInterval(data, 0.99, 0.95)[1]).toBe(Infinity);
});

test("a level outside 0 to 1 is refused", () => {
  expect(() => uncertainty(normal, values).intervals(95)).toThrow("the level must lie between 0 and 1, not 95");
});
