import { expect, test } from "vitest";
import {
  bayes,
  bernoulli,
  categorical,
  knownClassifier,
  mixtureOf,
  mle,
  multivariateNormal,
  normal,
  qda,
} from "../index.ts";

const birds = [
  [1, 20],
  [2, 10],
  [2, 30],
  [6, 50],
].map(([length, mass]) => ({ length, mass }));
const swapped = birds.map(({ length, mass }) => ({ mass, length }));

test.each([
  () => normal({ mean: 0, sd: 1 }).logDensities([{ w: "3.5" }, { w: "100" }]),
  () => categorical({ probabilities: { heads: 0.9, tails: 0.1 } }).logDensity({ w: "tails" }),
  () =>
    qda()
      .fit([1, 2, 3, 11, 12, 13], [..."aaabbb"])
      .model.predict([{ x: "12" }]),
  () => mle(categorical).fit([{ when: new Date(0) }, { when: new Date(1e9) }]),
])("a cell that a model has no code for is refused (case %#)", (call) => {
  expect(call).toThrow(expect.objectContaining({ code: "not-a-number" }));
});

test("a family takes its one value bare, in a row or in a record", () => {
  const { logDensity } = normal({ mean: 0, sd: 1 });
  const expected = expect.closeTo(-2 - Math.log(2 * Math.PI) / 2, 12);
  expect([logDensity(2), logDensity([2]), logDensity({ x: 2 })]).toEqual([expected, expected, expected]);
});

test("a posterior goes on reading records by name, and words as it first did", () => {
  const { posterior } = bayes(multivariateNormal).fit(birds);
  expect(posterior.update(swapped).update(swapped).params).toEqual(posterior.update(birds).update(birds).params);
  expect(posterior.predictive().logDensities(swapped)).toEqual(posterior.predictive().logDensities(birds));

  const sexes = ["male", "male", "female"].map((sex) => ({ sex }));
  const belief = bayes(bernoulli, { prior: { alpha: 1, beta: 1 } }).fit(sexes).posterior;
  expect(belief.update([{ sex: "female" }]).params).toEqual({ alpha: 3, beta: 3 });
  expect(belief.logEvidence([{ sex: "female" }])).toBeCloseTo(Math.log(2 / 5), 12);
  expect(() => belief.update([{ sex: "other" }])).toThrow(/is a third/);
});

test("a belief about booleans takes numbers too, and learns of the outcome that it had not seen", () => {
  const records = (cells) => cells.map((x) => ({ x }));
  const estimator = bayes(bernoulli, { prior: { alpha: 1, beta: 1 } });
  const { posterior } = estimator.fit(records([true, true, true]));
  expect(posterior.update(records([1, 0, 0])).params).toEqual({ alpha: 5, beta: 3 });
  const predictive = posterior.update(records([false])).predictive();
  expect([predictive.mean, ...predictive.logDensities(records([false, true])).map(Math.exp)]).toEqual(
    [2 / 3, 1 / 3, 2 / 3].map((value) => expect.closeTo(value, 12)),
  );
});

test("densities of one number mix, whatever their columns are called", () => {
  const [men, women] = ["men", "women"].map((name) => mle(normal).fit([{ [name]: -1 }, { [name]: 1 }]).model);
  expect(mixtureOf([men, women], [1, 1]).logDensity(0)).toBeCloseTo(-Math.log(2 * Math.PI) / 2, 12);
});

test("densities are set side by side only where their columns and categories agree", () => {
  const [ab, bc] = [
    { a: 0.9, b: 0.1 },
    { b: 0.9, c: 0.1 },
  ].map((probabilities) => categorical({ probabilities }));
  const heavier = birds.map(({ length, mass }) => ({ length, mass: mass + 100 }));
  const [first, second, other] = [birds, heavier, swapped].map((rows) => mle(multivariateNormal).fit(rows).model);
  for (const call of [
    () => knownClassifier([ab, bc]),
    () => mixtureOf([ab, bc], [1, 1]),
    () => knownClassifier([first, other]),
  ])
    expect(call).toThrow(/same columns and the same categories/);
  expect(
    knownClassifier([first, second]).predict([
      { mass: 130, length: 2 },
      { mass: 30, length: 2 },
    ]),
  ).toEqual([1, 0]);
});
