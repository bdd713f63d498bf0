import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bernoulli, categorical, exponential, geometric, normal, poisson, uniform } from "../families/index.ts";
import { mle } from "../likelihood/mle.ts";
import { sum } from "../numeric/arrays.ts";
import { bayes } from "./bayes.ts";
import { credibleInterval } from "./belief.ts";

/** ∫ f(p) dp from `low` to 1, by the tanh-sinh rule, which takes singular ends in its stride. */
function integral(f, low = 0) {
  const terms = [];
  for (let t = -3; t <= 3; t += 1 / 16) {
    const p = 1 / (1 + Math.exp(-Math.PI * Math.sinh(t)));
    terms.push((f(Math.min(low + (1 - low) * p, 1 - 1e-16)) * Math.PI * Math.cosh(t) * p * (1 - p)) / 16);
  }
  return (1 - low) * sum(terms);
}

const between = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((value) => value / 100);
const [positive, real] = [between(0.5, 5), between(-5, 5)];
const betas = fc.record({ alpha: positive, beta: positive });
const gammas = fc.record({ shape: positive, rate: positive });
const widths = fc.record({ scale: positive, shape: positive });

/** The likelihood of x averaged over the marginal of the one unknown parameter. */
const overMarginal = (family, name, fix) => (posterior, x) =>
  integral((p) => Math.exp(family({ ...fix, [name]: posterior.marginals()[name].quantile(p) }).logDensity(x)));
/** The same for the width of a uniform, which must reach x. */
const overWidth = (end) => (posterior, x) => {
  const { scale, shape } = posterior.params;
  return integral((p) => (1 - p) ** (1 / shape) / scale, 1 - Math.min(1, scale / Math.abs(x - end)) ** shape);
};

const PAIRS = [
  {
    name: "normal with known sd",
    family: normal,
    fix: { sd: 2 },
    truth: { mean: 1, sd: 2 },
    priors: fc.record({ mean: real, sd: positive }),
    average: overMarginal(normal, "mean", { sd: 2 }),
  },
  {
    name: "normal",
    family: normal,
    truth: { mean: 1, sd: 2 },
    priors: fc.record({ mean: real, kappa: positive, shape: positive, scale: positive }),
    average: (posterior, x) =>
      integral((p) => {
        const { mean, kappa } = posterior.params;
        const sd = posterior.marginals().sd.quantile(p);
        const given = normal({ mean, sd: sd / Math.sqrt(kappa) });
        return integral((q) => Math.exp(-(((x - given.quantile(q)) / sd) ** 2) / 2) / (sd * Math.sqrt(2 * Math.PI)));
      }),
  },
  { name: "bernoulli", family: bernoulli, truth: { p: 0.3 }, priors: betas, average: overMarginal(bernoulli, "p") },
  { name: "geometric", family: geometric, truth: { p: 0.3 }, priors: betas, average: overMarginal(geometric, "p") },
  { name: "poisson", family: poisson, truth: { rate: 3 }, priors: gammas, average: overMarginal(poisson, "rate") },
  {
    name: "exponential",
    family: exponential,
    truth: { rate: 3 },
    priors: gammas,
    average: overMarginal(exponential, "rate"),
  },
  {
    name: "uniform with known min",
    family: uniform,
    fix: { min: 1 },
    truth: { min: 1, max: 8 },
    priors: widths,
    average: overWidth(1),
  },
  {
    name: "uniform with known max",
    family: uniform,
    fix: { max: 8 },
    truth: { min: 1, max: 8 },
    priors: widths,
    average: overWidth(8),
  },
  {
    name: "uniform",
    family: uniform,
    truth: { min: 1, max: 8 },
    priors: fc.record({ low: between(2, 3), high: between(4, 5), shape: positive }),
    // With u = 1 / (max − min), the ends can slide over 1 / u − reach, and dwidth = du / u².
    average({ params: { low, high, shape } }, x) {
      const reach = Math.max(high, x) - Math.min(low, x);
      const density = (u) => shape * (shape + 1) * ((high - low) * u) ** shape * u ** 2;
      return integral((p) => (density(p / reach) * (reach / p - reach) * reach) / p) / reach;
    },
  },
  {
    name: "categorical",
    family: categorical,
    truth: { probabilities: [0.2, 0.3, 0.5] },
    always: [0, 1, 2],
    priors: fc.record({ concentration: fc.tuple(positive, positive, positive) }),
    average: (posterior, x) => integral(posterior.marginals()[`probabilities[${x}]`].quantile),
  },
];

describe.each(PAIRS)("$name", ({ family, fix, truth, priors, average, always = [] }) => {
  const drawn = (count, seed) => [...family(truth).draw(count, seed)];
  const rows = fc
    .tuple(fc.integer({ min: 2, max: 12 }), fc.nat())
    .map(([count, seed]) => [...always, ...drawn(count, seed)]);
  const holds = (law, numRuns = 20) =>
    fc.assert(
      fc.property(priors, rows, rows, (prior, first, second) =>
        law((data, options) => bayes(family, { fix, prior }).fit(data, options), first, second),
      ),
      { numRuns },
    );
  const numbers = (params) =>
    Object.values(params).flatMap((value) => (typeof value === "number" ? [value] : numbers(value)));
  const close = (values, digits) => numbers(values).map((value) => expect.closeTo(value, digits));

  test("learning in two steps equals learning at once", () =>
    holds((fit, first, second) => {
      const [start, batch] = [fit(first), fit([...first, ...second])];
      expect(numbers(start.posterior.update(second).params)).toEqual(close(batch.posterior.params, 9));
      expect(start.logEvidence + start.posterior.logEvidence(second)).toBeCloseTo(batch.logEvidence, 9);
    }));

  test("a missing value is skipped", () =>
    holds((fit, first) => {
      expect(fit([...first, null]).posterior.params).toEqual(fit(first).posterior.params);
    }, 2));

  test("the predictive is the ratio of evidences", () =>
    holds((fit, first, second) => {
      const [x, { model, logEvidence }] = [second.at(-1), fit(first)];
      expect(model.logDensities([x])[0]).toBeCloseTo(fit([...first, x]).logEvidence - logEvidence, 9);
    }));

  test("the predictive is the likelihood integrated over the posterior", () =>
    holds((fit, first, second) => {
      const [x, { model, posterior }] = [second.at(-1), fit(first)];
      expect(model.logDensity(x)).toBeCloseTo(Math.log(average(posterior, x)), 5);
    }, 5));

  test("the estimate approaches maximum likelihood, and the prior's share falls", () =>
    holds((fit, first) => {
      const data = [...first, ...drawn(200, 1)];
      const [few, many] = [1, 1e8].map((weight) => fit(data, { weights: data.map(() => weight) }));
      const best = close(mle(family, { fix }).fit(data).model.params, 6);
      expect(numbers(many.posterior.mean())).toEqual(best);
      expect(numbers(many.posterior.mode())).toEqual(best);
      for (const [name, share] of Object.entries(many.priorShares()))
        expect(share).toBeLessThan(1e-7 * few.priorShares()[name]);
    }, 5));

  test("the predictive's draws, cdf, quantiles and moments agree", () => {
    const { model } = bayes(family, { fix }).fit([...always, ...drawn(15, 2)]);
    const values = model.draw(20_000, 1);
    for (const p of [0.03, 0.5, 0.97]) {
      const x = model.quantile(p);
      expect(values.filter((value) => value <= x).length / values.length).toBeCloseTo(model.cdf(x), 1.7);
      expect(model.cdf(x)).toBeGreaterThan(p - 1e-12);
      expect(model.cdf(x) + model.survival(x)).toBeCloseTo(1, 12);
    }
    const { mean, sd } = mle(normal).fit(values).model.params;
    expect((mean - model.mean) / sd).toBeCloseTo(0, 1.3);
    expect(sd ** 2 / model.variance).toBeCloseTo(1, 0.7);
  });
});

test("the mean of a normal with known sd follows the closed form", () => {
  const { posterior, model, logEvidence, priorShares } = bayes(normal, {
    fix: { sd: 2 },
    prior: { mean: 0, sd: 1 },
  }).fit([2.9]);
  expect(posterior.params).toEqual({ mean: expect.closeTo(0.58, 14), sd: expect.closeTo(Math.sqrt(0.8), 14) });
  expect(credibleInterval(posterior.marginals().mean)[1]).toBeCloseTo(2.333045081153163, 12);
  expect(model.params.sd).toBeCloseTo(Math.sqrt(4.8), 14);
  expect(logEvidence).toBeCloseTo(-2.564657489421723, 12);
  expect(priorShares().mean).toBeCloseTo(0.8, 14);
});

test("a billion trials, and values far from zero, keep their digits", () => {
  const trials = bayes(bernoulli, { prior: { alpha: 1, beta: 1 } }).fit([1, 0], { weights: [3e7, 9.7e8] });
  expect(credibleInterval(trials.posterior.marginals().p)[0]).toBeCloseTo(0.02998942891898872, 11);
  const times = [2.3, 4.1, 3.2, 5.9, 2.8, 3.7, 7.4, 4.6, 3.1, 5.2].map((value) => 1.7e9 + value);
  const { model } = bayes(normal, { prior: { mean: 1.7e9, kappa: 0.5, shape: 400, scale: 900 } }).fit(times);
  expect(model.logDensity(1.7e9 + 12)).toBeCloseTo(-14.023101762994347, 5);
});

test("the interval of a normal's quantile is that of scipy's noncentral t", () => {
  const { prior } = bayes(normal, { prior: { mean: 1, kappa: 5.5, shape: 4.5, scale: 7 } }).fit([0]);
  expect(prior.quantileInterval(0.99, 0.95)).toEqual([expect.closeTo(2.64709109, 4), expect.closeTo(6.7120546, 4)]);
});

test("a uniform's extreme quantiles have the intervals of its ends", () => {
  const { posterior } = bayes(uniform).fit([2, 3.5, 4, 7, 9]);
  const [low, high] = credibleInterval(posterior.marginals().max, 0.9);
  expect(posterior.quantileInterval(1 - 1e-9, 0.9)).toEqual([expect.closeTo(low, 3), expect.closeTo(high, 3)]);
});
