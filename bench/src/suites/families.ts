import { type Family, families, type Member, mle, randomSource } from "@densitas/core";
import type { Bench } from "../bench.ts";
import { sizeName } from "../data.ts";

/** A member of a family, and how scipy spells it. */
interface Case {
  readonly values: readonly number[];
  readonly frozen: string;
  /** The call that fits `x`, and our parameters in terms of its result `r`. */
  readonly fit?: readonly [call: string, answer: string];
  /** Set where scipy searches with a general optimiser, which stops after about four digits. */
  readonly search?: boolean;
  readonly iterative?: boolean;
}

const CASES: Readonly<Record<string, Case>> = {
  normal: { values: [1, 2], frozen: "norm(1, 2)", fit: ["norm.fit(x)", "r"] },
  uniform: { values: [0, 2], frozen: "uniform(0, 2)", fit: ["uniform.fit(x)", "r[0], r[0] + r[1]"] },
  lognormal: { values: [0, 0.5], frozen: "lognorm(0.5)", fit: ["lognorm.fit(x, floc=0)", "np.log(r[2]), r[0]"] },
  exponential: { values: [2], frozen: "expon(0, 0.5)", fit: ["expon.fit(x, floc=0)", "[1 / r[1]]"] },
  gamma: { values: [2.5, 0.5], frozen: "gamma(2.5, 0, 2)", fit: ["gamma.fit(x, floc=0)", "r[0], 1 / r[2]"] },
  weibull: {
    values: [1.5, 2],
    frozen: "weibull_min(1.5, 0, 2)",
    fit: ["weibull_min.fit(x, floc=0)", "r[0], r[2]"],
    search: true,
    iterative: true,
  },
  pareto: { values: [2, 3], frozen: "pareto(3, 0, 2)", fit: ["pareto.fit(x, floc=0)", "r[2], r[0]"] },
  beta: {
    values: [2.5, 5.5],
    frozen: "beta(2.5, 5.5)",
    fit: ["beta.fit(x, floc=0, fscale=1)", "r[:2]"],
    iterative: true,
  },
  "student-t": { values: [4.5, 1, 2], frozen: "t(4.5, 1, 2)", fit: ["t.fit(x)", "r"], search: true, iterative: true },
  laplace: { values: [1, 2], frozen: "laplace(1, 2)", fit: ["laplace.fit(x)", "r"] },
  logistic: { values: [1, 2], frozen: "logistic(1, 2)", fit: ["logistic.fit(x)", "r"], iterative: true },
  cauchy: { values: [1, 2], frozen: "cauchy(1, 2)", fit: ["cauchy.fit(x)", "r"], search: true, iterative: true },
  gumbel: { values: [1, 2], frozen: "gumbel_r(1, 2)", fit: ["gumbel_r.fit(x)", "r"], iterative: true },
  poisson: { values: [4.5], frozen: "poisson(4.5)" },
  "negative-binomial": { values: [2, 8], frozen: "nbinom(2, 0.2)" },
};

const LARGE = 100_000;

function memberOf(family: Family, { values }: Case): Member {
  return family(Object.fromEntries(Object.keys(family.definition.parameters).map((name, at) => [name, values[at]])));
}

function parametersOf({ params }: Member): number[] {
  return Object.values(params);
}

async function fits(bench: Bench, family: Family, entry: Case, rows: number): Promise<void> {
  if (!entry.fit) return;
  const x = memberOf(family, entry).draw(rows);
  const [call, answer] = entry.fit;
  await bench.compare({
    name: `${family.definition.name} fit, ${sizeName(rows)}`,
    inputs: { x },
    ours: () => mle(family).fit(x).model,
    answer: parametersOf,
    peers: [{ name: "scipy", run: `stats.${call}`, answer: `(lambda r: np.array((${answer})))(result)` }],
    tolerance: entry.search ? 1e-3 : 1e-6,
    target: entry.iterative ? 5 : 2,
    large: rows >= LARGE,
  });
}

/** Each unit is watched for a random time, which about half of them outlast. */
async function censoredFit(bench: Bench, family: Family, entry: Case, rows: number): Promise<void> {
  if (!entry.fit) return;
  const member = memberOf(family, entry);
  const [lives, limits] = [member.draw(rows, 1), member.draw(rows, 2)];
  const seen = lives.map((life, row) => Math.min(life, limits[row]));
  const censored = lives.map((life, row) => Number(life > limits[row]));
  await bench.compare({
    name: `${family.definition.name} fit, ${sizeName(rows)}, half censored`,
    inputs: { seen, censored },
    ours: () => mle(family).fit(seen, { censored }).model,
    answer: parametersOf,
    peers: [
      {
        name: "scipy",
        setup: "x = stats.CensoredData.right_censored(seen, censored > 0)",
        run: `stats.${entry.fit[0]}`,
        answer: `(lambda r: np.array((${entry.fit[1]})))(result)`,
      },
    ],
    tolerance: 1e-3,
    target: 5,
    large: rows >= LARGE,
  });
}

async function formulas(bench: Bench, family: Family, entry: Case): Promise<void> {
  const member = memberOf(family, entry);
  const { name } = family.definition;
  const setup = `frozen = stats.${entry.frozen}; random = np.random.default_rng(1)`;
  const x = member.draw(LARGE);
  await bench.compare({
    name: `${name} log densities, ${sizeName(LARGE)}`,
    inputs: { x },
    ours: () => member.logDensities(x),
    answer: (logs) => logs.subarray(0, 100),
    peers: [
      { name: "scipy", setup, run: `frozen.${family.discrete ? "logpmf" : "logpdf"}(x)`, answer: "result[:100]" },
    ],
    large: true,
  });
  const middle = member.quantile(0.5);
  await bench.compare({
    name: `${name} draws, ${sizeName(LARGE)}`,
    ours: () => member.draw(LARGE, randomSource(1)),
    answer: (draws) => [draws.filter((draw) => draw <= middle).length / LARGE],
    peers: [
      {
        name: "scipy",
        setup,
        run: `frozen.rvs(${LARGE}, random_state=random)`,
        answer: `[np.mean(result <= ${middle})]`,
      },
    ],
    tolerance: 0.015,
    large: true,
  });
}

async function oneValue(bench: Bench, family: Family, entry: Case): Promise<void> {
  const member = memberOf(family, entry);
  await bench.compare({
    name: `${family.definition.name} quantile and cdf, one value`,
    ours: () => [member.quantile(0.99), member.cdf(0.5)],
    answer: (values) => values,
    peers: [{ name: "scipy", setup: `frozen = stats.${entry.frozen}`, run: "[frozen.ppf(0.99), frozen.cdf(0.5)]" }],
  });
}

/** Fits, log densities and draws of the families, beside scipy.stats. */
export async function suite(bench: Bench): Promise<void> {
  for (const family of families) {
    const { name } = family.definition;
    const entry = CASES[name];
    if (!entry) continue;
    await fits(bench, family, entry, name === "gamma" ? 1_000_000 : LARGE);
    await formulas(bench, family, entry);
    if (["normal", "gamma", "weibull", "student-t"].includes(name)) {
      await fits(bench, family, entry, 100);
      await oneValue(bench, family, entry);
    }
    if (["lognormal", "gamma", "weibull"].includes(name)) await censoredFit(bench, family, entry, LARGE);
  }
}
