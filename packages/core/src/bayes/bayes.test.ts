import { expect, test } from "vitest";
import { bayesClassifier } from "../classify/bayes-classifier.ts";
import {
  categorical,
  cauchy,
  exponential,
  families,
  gamma,
  gumbel,
  laplace,
  negativeBinomial,
  normal,
  poisson,
  studentT,
  uniform,
  weibull,
} from "../families/index.ts";
import { inOtherUnits } from "../families/parameters.ts";
import { multivariateNormal } from "../gaussian/estimators.ts";
import { bayes } from "./bayes.ts";
import { credibleInterval } from "./belief.ts";
import { normalInverseGamma } from "./pairs/normal-inverse-gamma.ts";
import { censoredFit } from "./quadrature/numeric-fit.ts";

const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));
const values = [3.1, 7.4, 12, 15.5, 22, 9.1];

test.each(["normal", "uniform", "lognormal", "exponential", "gamma", "weibull", "pareto", "logistic", "laplace"])(
  "the weak prior of %s gives the same answer in any units",
  (name) => {
    const family = families.find(({ definition }) => definition.name === name);
    const { parameters, support } = family.definition;
    const [factor, shift] = [1e-9, support === "real" ? 3e-6 : 0];
    const [plain, moved] = [values, values.map((x) => x * factor + shift)].map((data) => bayes(family).fit(data));
    expect(moved.model.logDensity(10 * factor + shift) + Math.log(factor)).toBeCloseTo(plain.model.logDensity(10), 3);
    expect(moved.logEvidence + values.length * Math.log(factor)).toBeCloseTo(plain.logEvidence, 3);
    for (const [key, marginal] of Object.entries(plain.posterior.marginals())) {
      const converted = inOtherUnits(parameters[key], marginal.quantile(0.1), factor, shift);
      expect(moved.posterior.marginals()[key].cdf(converted)).toBeCloseTo(0.1, 3);
    }
    expect(plain.notes.map(({ code }) => code)).toEqual(["weak-prior"]);
  },
);

test.each([6, 5000])("quadrature reproduces the conjugate normal on %i rows", (size) => {
  const prior = { mean: 0, kappa: 0.5, shape: 2, scale: 3 };
  const column = normal({ mean: 5, sd: 2 }).draw(size, 1);
  const exact = bayes(normal, { prior }).fit(column);
  const numeric = censoredFit({ family: normal, fix: {} }, normalInverseGamma(), prior, {
    columns: [column],
    upper: column,
    size,
  });
  const figures = ({ posterior, model, logEvidence }) => [
    logEvidence,
    ...Object.values(posterior.marginals()).flatMap((each) => [
      each.mean,
      each.variance,
      ...credibleInterval(each),
      each.logDensity(each.mean),
    ]),
    ...Object.values(posterior.mode()),
    ...posterior.quantileInterval(0.9, 0.95),
    ...model.logDensities([0, 5, 12]),
  ];
  expect(figures(numeric)).toEqual(near(figures(exact), 3));
});

test("a censored exponential has the gamma posterior of its events and its total time", () => {
  const { posterior, model, logEvidence } = bayes(exponential, { prior: { shape: 2, rate: 1 } }).fit([1, 2, 4], {
    upper: [1, 2, Infinity],
  });
  expect(posterior.params).toEqual({ shape: 4, rate: 8 });
  // An upper end too far to matter sends the same rows through quadrature.
  const numeric = bayes(exponential, { prior: { shape: 2, rate: 1 } }).fit([1, 2, 4], { upper: [1, 2, 1e9] });
  expect(numeric.logEvidence).toBeCloseTo(logEvidence, 8);
  expect([...numeric.model.logDensities([0.1, 9])]).toEqual(near([...model.logDensities([0.1, 9])], 6));
  expect(credibleInterval(numeric.posterior.marginals().rate)).toEqual(
    near(credibleInterval(gamma({ shape: 4, rate: 8 })), 6),
  );
});

test("with no event at all, a given prior still has a posterior, and a weak one is refused", () => {
  const options = { upper: [Infinity, Infinity] };
  expect(
    bayes(exponential, { prior: { shape: 2, rate: 1 } })
      .fit([3, 4], options)
      .posterior.mean().rate,
  ).toBeCloseTo(2 / 8, 6);
  expect(() => bayes(exponential).fit([3, 4], options)).toThrow(/every row is censored.*give a prior/);
});

// The expected values below come from scipy's densities on dense rectangular grids.
test("a censored Weibull agrees with a dense grid, in one step or two", () => {
  const [lower, upper] = [
    [3.1, 7.4, 12, 15.5, 22, 25, 25, 25],
    [3.1, 7.4, 12, 15.5, 22, Infinity, Infinity, Infinity],
  ];
  const estimator = bayes(weibull, { prior: { shape: 1, shapeSpread: 1, scale: 20, scaleSpread: 1 } });
  const { posterior, model, logEvidence } = estimator.fit(lower, { upper });
  expect(logEvidence).toBeCloseTo(-23.29252032803739, 6);
  expect(credibleInterval(posterior.marginals().shape)).toEqual(near([0.46814173, 2.22909289], 4));
  expect(credibleInterval(posterior.marginals().scale)).toEqual(near([13.14586677, 69.71900187], 3));
  expect(posterior.quantileInterval(0.1, 0.95)).toEqual(near([0.21611, 10.5875], 2));
  expect([...model.logDensities([1, 20, 300])]).toEqual(near([-3.398961663, -3.943793174, -10.048456104], 2));
  const first = estimator.fit(lower.slice(0, 3));
  const rest = [lower.slice(3), { upper: upper.slice(3) }];
  expect(first.logEvidence + first.posterior.logEvidence(...rest)).toBeCloseTo(logEvidence, 6);
  expect(first.posterior.update(...rest).mean().scale).toBeCloseTo(29.908038, 3);
});

test("three parameters agree with a dense grid", () => {
  const prior = { df: 5, dfSpread: 1, location: 0, locationSpread: 10, scale: 1, scaleSpread: 1 };
  const { posterior, model, logEvidence } = bayes(studentT, { prior }).fit([-1.2, 0.3, 0.5, 0.9, 1.4, 2.2, 9, 0.1]);
  expect(logEvidence).toBeCloseTo(-21.890478449, 4);
  expect(Object.values(posterior.mean())).toEqual(near([3.309926, 0.777353, 1.375504], 3));
  expect([...model.logDensities([0, 4, 100])]).toEqual(near([-1.534805, -3.326354, -11.450629], 2));
});

test.each([
  {
    family: laplace,
    logEvidence: -10111.6834827,
    location: [-0.04628564, 0.04631484],
    scale: [1.34924536, 1.42615961],
  },
  {
    family: gumbel,
    logEvidence: -10746.8135279,
    location: [-0.96801387, -0.85042661],
    scale: [1.96510462, 2.03669407],
  },
])("5,000 rows, condensed, agree with a dense grid on all of them ($family.definition.name)", (expected) => {
  const data = Array.from({ length: 5000 }, (_, row) => (row * 0.6180339887498949 + 0.3) % 1).map((u) =>
    Math.log(u / (1 - u)),
  );
  const fit = bayes(expected.family, { prior: { location: 0, locationSpread: 10, scale: 1, scaleSpread: 2 } }).fit(
    data,
  );
  expect(fit.logEvidence).toBeCloseTo(expected.logEvidence, 2);
  for (const name of ["location", "scale"])
    expect(credibleInterval(fit.posterior.marginals()[name])).toEqual(near(expected[name], 3.5));
});

test.each([30, 1000])("a second peak %i scales from the middle is not missed", (far) => {
  const estimator = bayes(cauchy, { fix: { scale: 1 }, prior: { location: 0, locationSpread: 1e4 } });
  const { posterior, model, notes } = estimator.fit([0, 0.2, 0.3].flatMap((step) => [far + step, -far - step]));
  expect(posterior.marginals().location.cdf(0)).toBeCloseTo(0.5, 3);
  expect(model.logDensity(far)).toBeCloseTo(model.logDensity(-far), 1);
  expect(notes).toEqual([]);
});

test("where the likelihood is highest in a limit, the posterior is still proper", () => {
  const { posterior } = bayes(negativeBinomial).fit([4, 5, 5, 6, 5, 4, 6]);
  expect(posterior.marginals().size.quantile(0.5)).toBeGreaterThan(30);
  expect(posterior.quantileInterval(0.5, 0.5)).toEqual([4, 5]);
});

test.each([
  [() => bayes(normal, { prior: { mean: 0, sd: 1 } }), /no key "sd".*mean, kappa, shape and scale; where sd is fixed/],
  [() => bayes(poisson, { prior: { shape: 1 } }), /lacks rate.*keys shape and rate/],
  [() => bayes(poisson, { prior: { shape: -1, rate: 1 } }), /shape must be a number above 0, not -1/],
  [() => bayes(weibull, { prior: { rate: 1 } }), /shape, shapeSpread, scale and scaleSpread/],
  [() => bayes(normal, { fix: { mean: 0, sd: 1 } }), /nothing to learn/],
  [() => bayes(gamma, { prior: { shape: 2, rate: 1 } }).fit([3, 3, 3]), /every value is 3/],
  [() => bayes(normal).fit([3, 3]), /only one value.*a prior of the form mean=…,kappa=…,shape=…,scale=…/],
  [() => bayes(gamma).fit([3]), /every value is 3.*a prior of the form shape=…,rate=…/],
  [() => bayes(uniform, { prior: { low: 2, high: 1, shape: 1 } }).fit([1]), /low must lie below/],
  [() => bayes(uniform, { fix: { min: 0 } }).fit([1, -1]), /row 2.*fixed lower end/],
  [() => bayes(categorical, { prior: { concentration: [1, 2, 3] } }).fit([0, 1]), /each of the data's 2 values/],
  [
    () => bayes(multivariateNormal, { prior: { mean: [0], kappa: 1, df: 3, scale: [[1]] } }).fit([[1, 2]]),
    /1 number.*2 columns/,
  ],
  [
    () =>
      bayes(multivariateNormal, {
        prior: {
          mean: [0, 0],
          kappa: 1,
          df: 3,
          scale: [
            [1, 2],
            [2, 1],
          ],
        },
      }).fit([[1, 2]]),
    /scale must be positive definite/,
  ],
  [
    () =>
      bayes(multivariateNormal, {
        prior: {
          mean: [0, 0],
          kappa: 1,
          df: 1,
          scale: [
            [1, 0],
            [0, 1],
          ],
        },
      }).fit([[1, 2]]),
    /df must be above 1/,
  ],
])("bad input is named (%#)", (attempt, message) => {
  expect(attempt).toThrow(message);
});

test("a class with a heap of equal values does not rule out the values beside it", () => {
  const heaped = normal({ mean: 15.3, sd: 4 })
    .draw(120, 1)
    .map((x) => Math.min(16, Math.round(x)));
  const values = [...heaped, ...normal({ mean: 5, sd: 3 }).draw(120, 2)];
  const labels = values.map((_, row) => (row < 120 ? "heaped" : "plain"));
  const { model, notes } = bayesClassifier(bayes(studentT)).fit(values, labels);
  expect(model.predict([15, 4])).toEqual(["heaped", "plain"]);
  expect(notes.find(({ code }) => code === "tied-class")?.message).toContain('Class "heaped", column "1"');
});
