import { expect, test } from "vitest";
import { familyNamed } from "../../fixtures/families.ts";
import { bayes } from "../bayes/bayes.ts";
import { bayesClassifier } from "../classify/bayes-classifier.ts";
import { families, poisson, studentT } from "../families/index.ts";
import { mle } from "./mle.ts";

const labels = [..."aaaabbbbbb"];

test.each(families.map(({ definition }) => definition.name))("%s: a class of one value rules out no other", (name) => {
  const family = familyNamed(name);
  const counts = name === "bernoulli" ? [0, 1, 1, 0, 1, 1] : [1, 0, 9, 4, 1, 20];
  const values = family.discrete ? [0, 0, 0, 0, ...counts] : [0.05, 0.05, 0.05, 0.05, 0.1, 0.45, 0.5, 0.55, 0.6, 0.9];
  const { model, notes } = bayesClassifier(mle(family)).fit(
    values.map((value) => [value, 1 / (family.discrete ? 1 : 2)]),
    labels,
  );
  const [[own, other]] = model.posteriors([
    [values[0], 1],
    [values[5] || 1, 1],
  ]);
  expect(own).toBeGreaterThan(other);
  expect(other).toBeGreaterThan(0);
  expect(notes.map(({ code }) => code)).toEqual(
    // One value is enough for a density of one parameter.
    !family.discrete && Object.keys(family.definition.parameters).length === 1
      ? ["constant-column"]
      : ["constant-column", expect.stringMatching(/borrowed-fit|shrunk-variance/)],
  );
});

test("a class borrows the weight of one row", () => {
  // The mean of all rows is 3, so class a has rate 3 / 5, and class b its own rate of 5.
  const { model } = bayesClassifier(mle(poisson)).fit([0, 0, 0, 0, 4, 5, 6, 4, 5, 6], labels);
  const [a, b] = [0.4 * 0.6 * Math.exp(-0.6), 0.6 * 5 * Math.exp(-5)];
  expect(model.posteriors([1])[0][0]).toBeCloseTo(a / (a + b), 12);
});

test("classes with light tails get the limit of t, the normal", () => {
  const values = [1, 2, 3, 4, 3, 4, 5, 6, 7, 8];
  const posterior = (name: string) =>
    bayesClassifier(mle(familyNamed(name)))
      .fit(values, labels)
      .model.posteriors([4])[0][0];
  expect(posterior(studentT.definition.name)).toBeCloseTo(posterior("normal"), 5);
});

test.each([mle, bayes])("a column that no class can borrow from is refused by class and column", (method) => {
  const rows = [1, 5, 2, 0, 0, 0, 0, 0, 0, 7].map((tied, row) => [row ** 2, tied]);
  expect(() => bayesClassifier(method(studentT)).fit(rows, labels)).toThrow(/class "b": column "2" .*6 of the 10/);
});
