import { expect, test } from "vitest";
import { bayesClassifier } from "../classify/bayes-classifier.ts";
import { mle } from "../likelihood/mle.ts";
import { mergeSummaries } from "../summaries/summary.ts";
import { bernoulli, categorical, smoothedCategorical } from "./index.ts";

function words(categories: string[], codes: number[]) {
  return { columns: [new Float64Array(codes)], size: codes.length, variables: [{ name: "answer", categories }] };
}

test("names have probabilities by name, and codes as values", () => {
  const { model, logLikelihood, parameterCount } = mle(categorical).fit(words(["z", "__proto__", "1"], [0, 0, 1, 2]));
  expect(Object.entries(model.params.probabilities).sort()).toEqual([
    ["1", 0.25],
    ["__proto__", 0.25],
    ["z", 0.5],
  ]);
  expect([...model.logDensities([0, 2, 3, 0.5])].map(Math.exp)).toEqual([0.5, 0.25, 0, 0]);
  expect(logLikelihood).toBeCloseTo(-6 * Math.LN2, 12);
  expect(parameterCount).toBe(2);
  expect(categorical(JSON.parse(JSON.stringify(model))).logDensities([0, 1, 2])).toEqual(model.logDensities([0, 1, 2]));
});

test("numbers stand for themselves", () => {
  const { model } = mle(categorical).fit([7, -1.5, 7, 1e9], { weights: [1, 2, 4, 1] });
  expect(model.params.probabilities).toEqual({ "-1.5": 0.25, 7: 0.625, 1000000000: 0.125 });
  expect([-2, -1.5, 8, 1e9].map(model.cdf)).toEqual([0, 0.25, 0.875, 1]);
  expect([-2, -1.5, 8, 1e9].map(model.survival)).toEqual([1, 0.75, 0.125, 0]);
  expect([0, 0.25, 0.26, 1].map(model.quantile)).toEqual([-1.5, -1.5, 7, 1e9]);
  expect(model.mean).toBe(125000004);
  expect(model.draw(8000).filter((x) => x === 7).length / 8000).toBeCloseTo(0.625, 1);
});

test("shards that coded their names in another order merge", () => {
  const { summarize, estimate } = mle(categorical).sufficient ?? {};
  const shards = [words(["a", "b"], [0, 0, 1]), words(["c", "a"], [0, 1, 1, 1, 1])].flatMap(
    (shard) => summarize?.(shard) ?? [],
  );
  const merged = estimate?.(shards.reduce(mergeSummaries), [{ name: "answer", categories: ["a", "b", "c"] }]);
  expect(merged?.model.params.probabilities).toEqual({ a: 0.75, b: 0.125, c: 0.125 });
});

test("smoothing gives an unseen name a share", () => {
  expect(smoothedCategorical().fit(words(["a", "b"], [0, 0])).model.params.probabilities).toEqual({ a: 0.75, b: 0.25 });
});

test("classes share their values, and add one row of each", () => {
  const { model } = bayesClassifier(mle(categorical)).fit([1, 1, 2, 5], [..."aabb"]);
  expect(model.posteriors([1])[0][0]).toBeCloseTo(0.75, 12);
});

test("probabilities must add up to 1", () => {
  expect(() => categorical({ probabilities: { a: 0.5, b: 0.6 } })).toThrow("add up to 1");
  expect(() => categorical({ probabilities: [0.5, 0.5], values: ["a", "a"] })).toThrow("no value twice");
});

test.each([
  ["no", "yes"],
  ["FALSE", "true"],
  ["Female", "male"],
  ["other", "Pass"],
  ["no", "maybe"],
])("bernoulli takes %s as 0 and %s as 1, in either order", (zero, one) => {
  for (const categories of [
    [zero, one],
    [one, zero],
  ]) {
    const codes = [one, one, one, zero].map((word) => categories.indexOf(word));
    const { model, notes } = mle(bernoulli).fit(words(categories, codes));
    expect(model.params).toEqual({ p: 0.75 });
    expect(Math.exp(model.logDensity(codes[0]))).toBeCloseTo(0.75, 14);
    expect(notes[0].message).toContain(`"${one}"`);
  }
});

test("bernoulli takes one word, but not three, nor two spellings of one", () => {
  expect(["yes", "no"].map((word) => mle(bernoulli).fit(words([word], [0, 0])).model.params.p)).toEqual([1, 0]);
  expect(() => mle(bernoulli).fit(words(["a", "b", "c"], [0, 1, 2]))).toThrow("is a third");
  expect(() => mle(bernoulli).fit(words(["yes", "Yes"], [0, 1]))).toThrow("two opposite values");
});
