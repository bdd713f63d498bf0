import { expect, test } from "vitest";
import { familyNamed } from "../../fixtures/families.ts";
import { cauchy, families, gumbel, normal, studentT } from "../families/index.ts";
import { range } from "../numeric/arrays.ts";
import { mle } from "./mle.ts";

const continuous = families.filter(({ discrete }) => !discrete).map(({ definition }) => definition.name);
const twoOrMore = continuous.filter((name) => Object.keys(familyNamed(name).definition.parameters).length > 1);

test.each<[string, number[], string, Record<string, number>?]>([
  ["weibull", [1, 0, 2], "row 2: weibull needs values above 0"],
  ["gamma", [1, 2, -3], "row 3: gamma needs values above 0, but this one is -3"],
  ["exponential", [1, -2], "row 2: exponential needs values from 0 up"],
  ["beta", [0.5, 0.2, 1], "row 3: beta needs values strictly between 0 and 1"],
  ["poisson", [2, 1.5], "row 2: poisson needs whole numbers"],
  ["geometric", [2, 1.5, 1], "row 2: geometric needs whole numbers"],
  ["bernoulli", [0, 2], "row 2: bernoulli needs two values"],
  ["uniform", [3, 1], "row 2: uniform needs values within its fixed lower end, min = 2", { min: 2 }],
  ["pareto", [3, 1], "row 2: pareto needs values within its fixed lower end", { scale: 2 }],
  ["normal", [1, Infinity], "row 2: Infinity is not a finite number"],
  ["exponential", [0, 0], "every value is 0"],
  ["laplace", [2, 2], "every value is 2", { location: 2 }],
  ["weibull", [2, 2], "every value is 2", { scale: 2 }],
  ["poisson", [0, 1], "probability 0", { rate: 0 }],
  ["negative-binomial", [3, 4, 5], "the limit is poisson"],
  ["student-t", range(12), "the limit is normal"],
  ["student-t", [0, 0, 0, 0, 1, -3], "4 of the 6 values are equal"],
  ["student-t", [0, 0, 0, 0, 1, -3, 9, 27, -81, 700], "as scale shrinks onto one value"],
  ["student-t", [0, 0, 0, 1, 2, 4, 7, 9, 12, 20], "3 of the 10 values are equal", { df: 0.4 }],
  ["cauchy", [5, 5, 5, 1, 8], "3 of the 5 values are equal"],
  ["cauchy", [1, 1, 4, 9], "shrinks"],
  ["cauchy", [1, 2], "no single highest point"],
])("%s refuses %j", (name, values, reason, fix) => {
  expect(() => mle(familyNamed(name), { fix }).fit(values)).toThrow(reason);
});

test.each(twoOrMore)("%s refuses rows that show no spread", (name) => {
  const { fit } = mle(familyNamed(name));
  expect(() => fit([0.3, 0.3, 0.3])).toThrow("every value is 0.3");
  expect(() => fit([0.1, 0.2, 0.5], { censored: [1, 1, 0] })).toThrow("every row allows the value 0.5");
  // The share below a limit falls as the limit rises, so a wider distribution is always better.
  expect(() => fit([null, null, 0.2, null, 0.6, 0.6], { upper: [0.2, 0.2, null, 0.6, null, null] })).toThrow(
    /no estimate exists|no single highest/,
  );
});

test.each(continuous)("%s refuses rows that are all censored on one side", (name) => {
  const { fit } = mle(familyNamed(name));
  expect(() => fit([0.1, 0.2], { censored: [1, 1] })).toThrow("somewhere above a limit");
  expect(() => fit([null, null], { upper: [0.1, 0.2] })).toThrow("somewhere below a limit");
});

test("a known parameter can make an estimate exist", () => {
  expect(mle(normal, { fix: { sd: 1 } }).fit([3, 3]).model.params.mean).toBe(3);
  expect(mle(studentT, { fix: { df: 5 } }).fit([0, 0, 0, 0, 1, -1]).model.params.location).toBeCloseTo(0, 9);
});

test("with a known scale, the highest of several peaks is found", () => {
  const { model } = mle(cauchy, { fix: { scale: 0.01 } }).fit([-9, -5, -2, 0, 3, 20, 20.001, 20.002]);
  expect(model.params.location).toBeCloseTo(20.001, 3);
});

test("a known location far from the values is no obstacle", () => {
  // Every value is nearly 1e6 below it, so the scale is 1e6 / u, where u (eᵘ − 1) = 1.
  expect(mle(gumbel, { fix: { location: 1e6 } }).fit([-1, 0, 1]).model.params.scale).toBeCloseTo(
    1e6 / 0.8064659942363,
    1,
  );
});
