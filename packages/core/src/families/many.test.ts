import { describe, expect, it } from "vitest";
import { randomSource } from "../numeric/random.ts";
import * as list from "./list.ts";
import { cdfs, quantiles } from "./many.ts";

const SIZE = 10_000;
const MEMBERS = [
  list.normal({ mean: 0.3, sd: 2 }),
  list.normal({ mean: 1e9, sd: 1e-5 }),
  list.uniform({ min: -1, max: 3 }),
  list.laplace({ location: 1, scale: 1e-200 }),
  list.laplace({ location: 1, scale: 2 }),
  list.lognormal({ meanlog: 0, sdlog: 30 }),
  list.gamma({ shape: 0.002, rate: 1 }),
  list.gamma({ shape: 2.5, rate: 1e100 }),
  list.beta({ alpha: 0.1, beta: 0.3 }),
  list.studentT({ df: 0.7, location: 0, scale: 1 }),
  list.pareto({ scale: 1, shape: 0.001 }),
  list.bernoulli({ p: 0.25 }),
  list.poisson({ rate: 0 }),
  list.poisson({ rate: 2000 }),
  list.negativeBinomial({ size: 2, mean: 8 }),
];

function worstError(found, wanted) {
  return Math.max(...wanted.map((value, at) => (found[at] === value ? 0 : Math.abs(found[at] / value - 1))));
}

describe("many values at once", () => {
  const shares = new Float64Array(SIZE).map(randomSource(3));
  shares.set([0, 1, 0.25, 0.5, 0.75, 1e-300]);

  it.each(MEMBERS)("agree with one at a time for $kind $params", (member) => {
    const points = shares.map(member.quantile);
    const bound = member.discrete ? 0 : 1e-13;
    expect(worstError(quantiles(member, shares), points)).toBeLessThanOrEqual(bound);
    points.set([-Infinity, Infinity, -0.5]);
    expect(worstError(cdfs(member, points), points.map(member.cdf))).toBeLessThanOrEqual(bound);
  });

  it("keep a missing value missing, and refuse what is no probability", () => {
    expect([...cdfs(list.bernoulli({ p: 0.25 }), [0, null, 1])]).toEqual([0.75, Number.NaN, 1]);
    expect(() => quantiles(MEMBERS[0], shares.with(77, 1.5))).toThrow("from 0 to 1, not 1.5");
  });
});

describe("a million draws", () => {
  const members = [
    list.normal({ mean: 0, sd: 1 }),
    list.exponential({ rate: 1 }),
    list.gamma({ shape: 1, rate: 1 }),
    list.gamma({ shape: 6, rate: 1 }),
  ];

  it.each(members)("fill every stretch of $kind $params evenly, out to the far tails", (member) => {
    const count = 1_000_000;
    const shares = cdfs(member, member.draw(count, 5));
    const counts = new Float64Array(1000);
    for (const share of shares) counts[Math.floor(share * 1000)]++;
    // Chi-squared with 999 degrees of freedom has a standard deviation of 45.
    expect(Math.abs(counts.reduce((total, seen) => total + (seen - 1000) ** 2 / 1000, 0) - 999)).toBeLessThan(180);
    expect(Math.abs(shares.filter((share) => share > 1 - 1e-4).length - 100)).toBeLessThan(40);
  });
});

it("keeps many quantiles inside the support where they crowd at its end", () => {
  const shares = new Float64Array(SIZE).map((_, row) => row / SIZE);
  expect(Math.max(...quantiles(list.beta({ alpha: 0.5, beta: 0.01 }), shares))).toBeLessThanOrEqual(1);
  expect(Math.min(...quantiles(list.pareto({ scale: 3, shape: 1e14 }), shares))).toBeGreaterThanOrEqual(3);
});
