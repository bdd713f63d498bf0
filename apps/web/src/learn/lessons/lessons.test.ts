import { normal } from "@densitas/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { queryOf, stateOf } from "../state.ts";
import { estimatesOf } from "./bayes.ts";
import { classesLesson } from "./classes.ts";
import { LESSONS } from "./index.ts";
import { likelihoodLesson } from "./likelihood.ts";
import { windowsOf } from "./three-estimates.ts";
import { classesOf, limitsOf, outcomeOf, RULES, trainingOf } from "./two-classes.ts";
import { likelihoodOf } from "./two-families.ts";
import { windowsLesson } from "./windows.ts";

const at = (lesson, part = {}) => stateOf(lesson.controls, queryOf(part));
const total = (values) => values.reduce((a, b) => a + b, 0);
const bell = (z) => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);

test("a damaged link falls back or clamps", () => {
  const query = "family=__proto__&n=1e999&mean=abc&sd=-3&min=&max=%E0%A4&seed=2.6&other=1";
  const state = stateOf(likelihoodLesson.controls, query);
  expect(state).toEqual({ ...at(likelihoodLesson), n: 100, sd: 0.1, seed: 3 });
});

describe.each(LESSONS)("$name", (lesson) => {
  const anyOf = ({ choices, span, start }) =>
    choices
      ? fc.constantFrom(...choices)
      : fc.oneof(
          fc.constantFrom(span.min, span.max, start),
          fc.integer({ min: 0, max: 997 }).map((step) => span.min + (step / 997) * (span.max - span.min)),
        );
  const states = fc
    .record(Object.fromEntries(Object.entries(lesson.controls).map(([name, control]) => [name, anyOf(control)])))
    .map((part) => at(lesson, part));

  test("every state has a link, numbers and axes", () => {
    fc.assert(
      fc.property(states, (state) => {
        expect(at(lesson, state)).toEqual(state);
        const { charts, ...words } = lesson.show(state);
        expect(JSON.stringify(words)).not.toMatch(/NaN|undefined|–/);
        for (const { domain, format } of charts.flatMap(({ x, y }) => [x, y])) {
          expect(domain[0]).toBeGreaterThan(format === "log" ? 0 : -Infinity);
          expect(domain[1]).toBeGreaterThan(domain[0]);
          expect(domain[1]).toBeLessThan(Infinity);
        }
      }),
      { numRuns: 12 },
    );
  });

  test("the seed decides the sample", () => {
    const [first, other, again] = [1, 2, 1].map((seed) => lesson.show(at(lesson, { seed })).figures);
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });
});

describe("maximum likelihood", () => {
  test("of the normal is at the mean and the root mean square", () => {
    const { values, best, logLikelihood } = likelihoodOf({ family: "normal", n: 20, seed: 3 });
    const mean = total(values) / 20;
    const variance = total(values.map((x) => (x - mean) ** 2)) / 20;
    expect(best).toEqual([expect.closeTo(mean, 10), expect.closeTo(Math.sqrt(variance), 10)]);
    expect(logLikelihood(best)).toBeCloseTo(-10 * (Math.log(2 * Math.PI * variance) + 1), 10);
  });

  test("of the uniform is at the extremes, on the edge of a cliff", () => {
    const { values, best, logLikelihood } = likelihoodOf({ family: "uniform", n: 9, seed: 3 });
    const [min, max] = [Math.min(...values), Math.max(...values)];
    expect(best).toEqual([min, max]);
    expect(logLikelihood(best)).toBeCloseTo(-9 * Math.log(max - min), 10);
    expect([logLikelihood([min + 1e-9, max]), logLikelihood([max, min])]).toEqual([-Infinity, -Infinity]);
  });

  test.each(["normal", "uniform"])("is reached by the button: %s", (family) => {
    const { change } = likelihoodLesson.show(at(likelihoodLesson, { family })).action;
    expect(likelihoodLesson.show(at(likelihoodLesson, { family, ...change })).figures[1][1]).toBe("1");
  });
});

test.each([1, 7, 1000])("the posterior after %i values follows its formulas", (n) => {
  const after = estimatesOf({ priorMean: -1, priorSd: 0.5, sd: 3, seed: 4 });
  const { values, plugIn, posterior, predictive, priorShare } = after(n);
  const [mean, both] = [total(values) / n, n * 0.25 + 9];
  const [centre, spread] = [(n * 0.25 * mean - 9) / both, Math.sqrt(9 + 2.25 / both)];
  expect(values).toEqual(after(1000).values.subarray(0, n));
  expect([plugIn.mean, posterior.mean, posterior.variance, priorShare]).toEqual(
    [mean, centre, 2.25 / both, 9 / both].map((value) => expect.closeTo(value, 10)),
  );
  expect(Math.exp(predictive.logDensity(1))).toBeCloseTo(bell((1 - centre) / spread) / spread, 10);
});

describe("windows", () => {
  test("the three estimates follow their formulas", () => {
    const { values, estimates } = windowsOf(at(windowsLesson, { n: 64, width: 0.5, h1: 2 }));
    const [index, x] = [625, 1.25];
    const expected = [
      values.filter((value) => value >= 1 && value < 1.5).length / (64 * 0.5),
      total(values.map((value) => bell((x - value) / 0.25))) / (64 * 0.25),
      8 / (2 * 64 * values.map((value) => Math.abs(value - x)).sort()[7]),
    ];
    expect(estimates.map(({ heights }) => heights[index])).toEqual(expected.map((value) => expect.closeTo(value, 7)));
  });

  test("two wide bins miss the blocks by the area that they spill", () => {
    const { estimates } = windowsOf(at(windowsLesson, { truth: "two blocks", n: 2000, width: 3 }));
    expect(estimates[0].area).toBeCloseTo(1, 2);
    expect(estimates[0].error).toBeCloseTo(2 * 0.4 * (2 / 3), 1);
  });
});

describe("two classes", () => {
  const { cdf } = normal({ mean: 0, sd: 1 });
  const state = at(classesLesson, { mean: 2, sd: 1, prior: 0.2, cost: 8, rate: 0.05 });

  test.each([
    ["least error", 1 + Math.log(4) / 2],
    ["least cost", 1 + Math.log(4 / 8) / 2],
    ["Neyman-Pearson", 1.6448536269514722],
  ])("the rule of %s has its threshold and its errors", (rule, threshold) => {
    const { stretches, error, risk } = outcomeOf(state, rule);
    expect(stretches).toMatchObject([{ from: expect.closeTo(threshold, 8), to: Infinity }]);
    expect(error).toBeCloseTo(0.8 * cdf(-threshold) + 0.2 * cdf(threshold - 2), 8);
    expect(risk).toBeCloseTo(0.8 * cdf(-threshold) + 1.6 * cdf(threshold - 2), 8);
  });

  test("the Neyman-Pearson rule has its rate of false alarms, even on a narrow stretch", () => {
    const rates = [0.2, 0.5, 1, 3].flatMap((mean) =>
      [0.3, 0.8, 3].map((sd) => outcomeOf({ ...state, mean, sd, rate: 0.001 }, "Neyman-Pearson").falseAlarms),
    );
    expect(rates).toEqual(rates.map(() => expect.closeTo(0.001, 6)));
  });

  test("the Bayes error lies under both bounds", () => {
    const even = limitsOf(classesOf(2, 1), 0.5);
    expect([even.error, even.bhattacharyya]).toEqual([
      expect.closeTo(cdf(-1), 10),
      expect.closeTo(Math.exp(-0.5) / 2, 10),
    ]);
    const { error, chernoff, bhattacharyya } = limitsOf(classesOf(2, 2.5), 0.1);
    expect(error).toBeLessThan(chernoff);
    expect(chernoff).toBeLessThan(bhattacharyya);
  });

  test("an estimated rule errs more than the true one, and less so with more values", () => {
    const least = outcomeOf(state, RULES[0]).error;
    const [few, many] = [4, 1000].map((n) => outcomeOf(state, RULES[0], trainingOf({ ...state, n }).estimated).error);
    expect(many).toBeGreaterThan(least);
    expect(many).toBeLessThan(Math.min(few, least + 0.002));
  });
});
