import { expect, test } from "vitest";
import {
  autoClassifier,
  bayes,
  bayesClassifier,
  bayesError,
  crossValidate,
  histogram,
  knownClassifier,
  mixture,
  mle,
  multivariateNormal,
  nearestNeighbors,
  normal,
  parzen,
  qda,
  uncertainty,
  weibull,
  withRule,
} from "./index.ts";

const values = [1.2, 0.7, 3.1, 2.4, 1.9, 5.6];
const labels = [..."aabbab"];
const trained = () => qda().fit(values, labels).model;

test.each([
  ["fixed", () => mle(normal, { fixed: { sd: 2 } })],
  ["priors", () => bayes(normal, { priors: {} })],
  ["weight", () => mle(normal).fit(values, { weight: values })],
  ["weight", () => uncertainty(normal, values, { weight: values })],
  ["censored", () => qda().fit(values, labels, { censored: labels })],
  ["bandwith", () => parzen({ bandwith: 1 })],
  ["K", () => nearestNeighbors({ K: 1 })],
  ["priors", () => qda({ priors: [0.9, 0.1] })],
  ["folds", () => autoClassifier({ folds: 3 })],
  ["fold", () => crossValidate(qda(), values, labels, { fold: 3 })],
  ["rejct", () => withRule(trained(), { rejct: 0.9 })],
  ["seed", () => normal({ mean: 0, sd: 1 }).draw(1, 0.25)],
  [undefined, () => mle(normal).fit(values, values)],
  [undefined, () => histogram(3)],
  [undefined, () => mixture(2)],
  [undefined, () => mle("normal")],
  [undefined, () => bayesClassifier(normal)],
])("a wrong call is refused, and names %s (case %#)", (option, call) => {
  expect(call).toThrow(expect.objectContaining({ code: "invalid-option", place: option ? { option } : {} }));
});

test("a flag of censoring is 0, 1, a boolean or missing", () => {
  const fit = (censored) => mle(weibull).fit(values, { censored });
  expect(() => fit([0, 0, 0, 0, "no", 1])).toThrow(/row 5: censored takes/);
  expect(() => fit([0, 2, 0, 0, 0, 1])).toThrow(/row 2/);
  const { model, notes } = fit([null, 0, undefined, false, 0, true]);
  expect(notes).toMatchObject([{ code: "skipped-rows" }]);
  expect(model.params).toEqual(mle(weibull).fit(values.slice(1), { censored: [0, 0, 0, 0, 1] }).model.params);
});

test("models keep none of their caller's lists", () => {
  const mean = [0];
  const densities = [0, 2].map((centre) => multivariateNormal({ mean: mean.fill(centre), covariance: [[1]] }));
  expect(bayesError(knownClassifier(densities))).toBeCloseTo(0.158655, 5);

  const bins = [0, 2, 6];
  const { model } = histogram({ bins }).fit(values);
  bins[1] = 5;
  expect(model.params.edges).toEqual([0, 2, 6]);

  const table = [
    [0, 1],
    [1, 0],
  ];
  const classifier = trained();
  const decider = withRule(classifier, { costs: { decisions: ["a", "b"], table } });
  table.reverse();
  classifier.classes.reverse();
  expect([classifier.predict([1]), decider.predict([1])]).toEqual([["a"], ["a"]]);
});
