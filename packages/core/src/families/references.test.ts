import { readFileSync } from "node:fs";
import { test } from "vitest";
import { expectNear, expectParams, familyNamed, paramsOf } from "../../fixtures/families.ts";
import { mle } from "../likelihood/mle.ts";
import { mergeSummaries } from "../summaries/summary.ts";
import { families, gamma, weibull } from "./index.ts";

const fixture = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/${name}.json`, import.meta.url), "utf8"));

/** Family, parameters, x, and from mpmath at 60 digits the logs of the density, the cdf and the survival function. */
const TAILS: [string, number[], number, number, number, number][] = fixture("tails");

test.each(TAILS)("%s %j at %d", (name, values, x, logDensity, logCdf, logSurvival) => {
  const family = familyNamed(name);
  const member = family(paramsOf(family, values));
  expectNear(member.logDensity(x), logDensity, 1e-11);
  expectNear(member.logDensities([x])[0], logDensity, 1e-11);
  expectNear(member.logCdf(x), logCdf, 1e-10);
  expectNear(member.logSurvival(x), logSurvival, 1e-10);
  if (logCdf > -700) expectNear(member.cdf(x), Math.exp(logCdf), 1e-10);
  if (logSurvival > -700) expectNear(member.survival(x), Math.exp(logSurvival), 1e-10);
  if (!family.discrete && logCdf > -700 && logSurvival > -10) expectNear(member.quantile(Math.exp(logCdf)), x, 1e-10);
});

test("the variance of a narrow Weibull keeps its digits", () => {
  expectNear(weibull({ shape: 1e9, scale: 1 }).variance, Math.PI ** 2 / 6e18, 1e-8);
  expectNear(weibull({ shape: 1000.0001, scale: 1 }).variance, weibull({ shape: 1000, scale: 1 }).variance, 1e-6);
});

/** Data on which a general optimiser, or a formula as the books write it, goes wrong. The answers are from mpmath. */
const HARD: {
  name: string;
  family: string;
  values: number[];
  weights?: number[];
  censored?: number[];
  params: Record<string, number>;
  logLikelihood: number;
}[] = fixture("hard-fits");

test.each(HARD)("$name", ({ family, values, weights, censored, params, logLikelihood }) => {
  const estimator = mle(familyNamed(family));
  const fit = estimator.fit(values, { weights, censored });
  expectParams(fit.model.params, params, 1e-7);
  expectNear(fit.logLikelihood, logLikelihood, 1e-10);
  if (!estimator.sufficient) return;
  const { summarize, estimate } = estimator.sufficient;
  const rowByRow = values
    .map((value) => summarize({ columns: [Float64Array.of(value)], size: 1 }))
    .reduce(mergeSummaries);
  expectParams(estimate(rowByRow).model.params, params, 1e-7);
});

const lower = [0.11, 0.23, 0.27, 0.29, 0.3, 0.31, 0.33, 0.36, 0.42, 0.74, 0.35, 0.5, null, null, 0.2, 0.28, 0.3];
const upper = [...lower.slice(0, 10), null, null, 0.25, 0.18, 0.4, 0.32, 0.45];
const weights = [1, 1, 2, 1, 3, 1, 2, 1, 1, 1, 2, 1, 1, 1, 2, 3, 1];

/** The parameters and the log-likelihood, by Nelder and Mead's method on scipy's densities and cdfs. */
const CENSORED: Record<string, [number[], number]> = {
  normal: [[0.32716973, 0.13236141], -7.4801921699],
  uniform: [[0.11, 0.74], -11.1574431233],
  lognormal: [[-1.177328, 0.39512015], -5.698409712],
  exponential: [[2.8195157], -17.135694543],
  gamma: [[6.7857152, 20.537973], -5.6799733603],
  weibull: [[2.5467126, 0.37009023], -7.07908661],
  pareto: [[0.11, 0.89407641], -16.3897183301],
  beta: [[4.0243805, 8.0810487], -6.9747501241],
  "student-t": [[0.5659373, 0.30214795, 0.020048055], 0.3686503648],
  laplace: [[0.3, 0.082628], -2.4851460553],
  logistic: [[0.31435986, 0.063023596], -5.3647217731],
  cauchy: [[0.30414988, 0.033528381], -0.2328361064],
  gumbel: [[0.27343656, 0.10367531], -5.2985699198],
};

test.each(Object.entries(CENSORED))("%s on exact, right, left and interval rows", (name, [values, logLikelihood]) => {
  const family = familyNamed(name);
  const fit = mle(family).fit(lower, { upper, weights });
  expectParams(fit.model.params, paramsOf(family, values), 1e-6);
  expectNear(fit.logLikelihood, logLikelihood, 1e-9);
});

test.each(families.filter(({ discrete }) => !discrete).map(({ definition }) => definition.name))(
  "%s on the narrowest intervals is its fit of exact rows",
  (name) => {
    const values = lower.slice(0, 10) as number[];
    const { fit } = mle(familyNamed(name));
    expectParams(fit(values, { upper: values.map((x) => x + 1e-12) }).model.params, fit(values).model.params, 1e-6);
  },
);

test("a row censored far out in the tail counts for what it is", () => {
  // With shape 1 the rate is the events over the time, and the last row has probability exp(−9990).
  const fit = mle(gamma, { fix: { shape: 1 } }).fit([1, 1e7], { weights: [1e4, 1], censored: [0, 1] });
  expectNear(fit.model.params.rate, 1e4 / (1e4 + 1e7), 1e-8);
});

test.each(["gamma", "student-t", "lognormal"])(
  "%s gives the same fit when every censored row is repeated, and they are many",
  (name) => {
    const values = [...gamma({ shape: 3, rate: 1 }).draw(2100)];
    const ends = values.map((x, row) => [row % 5 === 0 ? null : x, row % 5 === 1 ? null : x]);
    const { fit } = mle(familyNamed(name));
    const fitEnds = (rows: typeof ends) =>
      fit(
        rows.map(([from]) => from),
        { upper: rows.map(([, to]) => to) },
      ).model.params;
    expectParams(fitEnds(ends.flatMap((row) => new Array(10).fill(row))), fitEnds(ends), 1e-6);
  },
);
