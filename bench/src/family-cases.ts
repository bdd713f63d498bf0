import { type Family, families, type Member } from "@densitas/core";

/** A member of a family, and how scipy spells it. */
interface Case {
  readonly values: readonly number[];
  readonly frozen: string;
  /** The call that fits `x`, and our parameters in terms of its result `r`. */
  readonly fit?: readonly [call: string, answer: string];
  /** Set where scipy searches with a general optimiser, which stops after about four digits. */
  readonly search?: boolean;
  readonly iterative?: boolean;
  /** For counts, which scipy fits only by a global search: our parameters in terms of the mean `m`. */
  readonly fromMean?: string;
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
  bernoulli: { values: [0.3], frozen: "bernoulli(0.3)", fromMean: "[m]" },
  geometric: { values: [0.2], frozen: "geom(0.2, -1)", fromMean: "[1 / (1 + m)]" },
  poisson: { values: [4.5], frozen: "poisson(4.5)", fromMean: "[m]" },
  "negative-binomial": { values: [2, 8], frozen: "nbinom(2, 0.2)" },
};

/** A family, one member of it, and how scipy spells that. */
export interface FamilyCase extends Case {
  readonly name: string;
  readonly family: Family;
  readonly member: Member;
}

/** The case of every family. */
export function familyCases(): FamilyCase[] {
  return families.map((family) => {
    const { name, parameters } = family.definition;
    const entry = CASES[name];
    const params = Object.fromEntries(Object.keys(parameters).map((parameter, at) => [parameter, entry.values[at]]));
    return { ...entry, name, family, member: family(params) };
  });
}
