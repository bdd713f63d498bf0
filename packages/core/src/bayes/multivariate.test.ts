import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bayesClassifier } from "../classify/bayes-classifier.ts";
import { lda } from "../classify/ready.ts";
import { gamma, normal, poisson, uniform, weibull } from "../families/index.ts";
import { multivariateNormal } from "../gaussian/estimators.ts";
import { mle } from "../likelihood/mle.ts";
import { range, sum } from "../numeric/arrays.ts";
import { scaled } from "../numeric/matrix.ts";
import { randomSource } from "../numeric/random.ts";
import { bayes } from "./bayes.ts";
import { bayesPooledCovariances } from "./gaussian-classes.ts";

// biome-ignore format: a matrix
const covariance = [[2, 0.6], [0.6, 1]];
const toRows = ({ columns }) => Array.from(columns[0], (_, row) => columns.map((column) => column[row]));
const drawn = (count, seed) => toRows(multivariateNormal({ mean: [1, -1], covariance }).draw(count, seed));
const close = (value, digits) =>
  Object.values(value)
    .flat(2)
    .map((cell) => expect.closeTo(cell, digits));
const flat = (value) => Object.values(value).flat(2);
const positive = fc.integer({ min: 2, max: 20 }).map((value) => value / 4);
const mean = fc.tuple(positive, positive);
// biome-ignore format: a matrix
const matrix = fc.tuple(positive, positive).map(([a, b]) => [[a, -0.4], [-0.4, b]]);

/** The inverse of a 2 by 2 matrix. */
// biome-ignore format: a matrix
const inverse = ([[a, b], [, d]]) => scaled([[d, -b], [-b, a]], 1 / (a * d - b * b));

/** One draw of the family's parameters from a normal-inverse-Wishart with a whole df, by its definition. */
function drawWishart({ mean, kappa, df, scale }, random) {
  const rows = toRows(multivariateNormal({ mean: [0, 0], covariance: inverse(scale) }).draw(df, random));
  const spread = inverse([0, 1].map((i) => [0, 1].map((j) => sum(rows.map((row) => row[i] * row[j])))));
  const [centre] = toRows(multivariateNormal({ mean, covariance: scaled(spread, 1 / kappa) }).draw(1, random));
  return { mean: centre, covariance: spread };
}

describe.each([
  {
    name: "unknown covariance",
    priors: fc.record({ mean, kappa: positive, df: fc.integer({ min: 2, max: 9 }), scale: matrix }),
    draw: drawWishart,
  },
  {
    name: "known covariance",
    fix: { covariance },
    priors: fc.record({ mean, covariance: matrix }),
    draw: (params, random) => ({ mean: toRows(multivariateNormal(params).draw(1, random))[0], covariance }),
  },
])("a multivariate normal with $name", ({ fix, priors, draw }) => {
  const rows = fc.tuple(fc.integer({ min: 1, max: 9 }), fc.nat()).map(([count, seed]) => drawn(count, seed));
  const holds = (law, numRuns = 20) =>
    fc.assert(
      fc.property(priors, rows, rows, (prior, first, second) =>
        law((data, options) => bayes(multivariateNormal, { fix, prior }).fit(data, options), first, second),
      ),
      { numRuns },
    );

  test("learning in two steps equals learning at once", () =>
    holds((fit, first, second) => {
      expect(flat(fit(first).posterior.update(second).params)).toEqual(
        close(fit([...first, ...second]).posterior.params, 9),
      );
    }));

  test("the predictive is the ratio of evidences", () =>
    holds((fit, first, [x]) => {
      expect(fit(first).model.logDensity(x)).toBeCloseTo(fit([...first, x]).logEvidence - fit(first).logEvidence, 9);
    }));

  test("the predictive is the likelihood averaged over draws from the posterior", () =>
    holds((fit, first) => {
      const [{ model, posterior }, random] = [fit(first), randomSource(1)];
      const x = posterior.params.mean.map((value) => value + 0.5);
      const terms = range(2000).map(() => Math.exp(multivariateNormal(draw(posterior.params, random)).logDensity(x)));
      const { mean: average, sd } = mle(normal).fit(terms).model.params;
      expect(Math.abs(Math.exp(model.logDensity(x)) - average)).toBeLessThan((4 * sd) / Math.sqrt(terms.length));
    }, 2));

  test("the estimate approaches maximum likelihood", () =>
    holds((fit) => {
      const data = drawn(30, 1);
      const best = { ...mle(multivariateNormal).fit(data).model.params, ...fix };
      expect(flat(fit(data, { weights: data.map(() => 1e9) }).posterior.mean())).toEqual(close(best, 6));
    }, 5));
});

const CLASSIFIERS = {
  qda: bayesClassifier(bayes(multivariateNormal)),
  lda: bayesClassifier(bayesPooledCovariances()),
  "naive Bayes": bayesClassifier(bayes(normal)),
  uniform: bayesClassifier(bayes(uniform)),
};

describe.each(Object.entries(CLASSIFIERS))("Bayesian %s", (_name, estimator) => {
  const noise = normal({ mean: 0, sd: 1 });
  const labels = ["a", "a", "a", "b", "b", "b", "c"];
  const row = (label, seed) => [7, ...noise.draw(12, seed).map((value) => value + 5 * "abc".indexOf(label))];
  const [rows, probes] = [
    labels.map((label, at) => row(label, at)),
    [..."abc"].map((label, at) => row(label, 50 + at)),
  ];

  test("takes fewer rows than features, a class of one row and a constant column", () => {
    const { model, notes } = estimator.fit(rows, labels);
    expect(model.predict(probes)).toEqual(["a", "b", "c"]);
    expect(notes.map(({ code }) => code)).toContain("weak-prior");
  });

  test("gives the same posteriors in any units", () => {
    const converted = (data) => data.map((cells) => cells.map((value, at) => (value + 3 * at) * 10 ** (3 * at - 15)));
    const logs = (data, points) =>
      estimator
        .fit(data, labels)
        .model.posteriors(points)
        .map((column) => Array.from(column, Math.log));
    expect(logs(converted(rows), converted(probes)).flat()).toEqual(close(logs(rows, probes), 6));
  });

  test("takes classes that all have one row", () => {
    expect(
      estimator
        .fit(
          [
            [0, 1],
            [4, 3],
          ],
          ["a", "b"],
        )
        .model.predict([
          [1, 1],
          [3, 3],
        ]),
    ).toEqual(["a", "b"]);
  });
});

test("Bayesian LDA approaches LDA", () => {
  const [rows, labels] = [drawn(40, 1), range(40).map((row) => row % 3)];
  const heavy = CLASSIFIERS.lda.fit(rows, labels, { weights: rows.map(() => 1e7) }).model;
  expect([...heavy.posteriors(rows)[0]]).toEqual(close([...lda().fit(rows, labels).model.posteriors(rows)[0]], 6));
});

test.each([gamma, weibull, poisson])("a class of one row, of equal rows or of none gets a density (%#)", (family) => {
  const values = [1, 2, 3, 2, ...range(60).fill(40), 200, null];
  const labels = [..."aaaa", ...range(60).fill("b"), "c", "d"];
  expect(bayesClassifier(bayes(family)).fit(values, labels).model.predict([2, 40, 230])).toEqual(["a", "b", "c"]);
});
