import { expect, test } from "vitest";
import { cauchy, gamma, lognormal, uniform } from "../families/index.ts";
import { range, sum } from "../numeric/arrays.ts";
import { rowLikelihood } from "./rows.ts";

test.each([
  [gamma, { shape: 0.7, rate: 3 }],
  [lognormal, { meanlog: 4, sdlog: 2 }],
  [cauchy, { location: -1e6, scale: 0.1 }],
  [uniform, { min: 2, max: 5 }],
])("very many censored rows have the likelihood of each one by itself (%#)", (family, params) => {
  const member = family(params);
  const values = member.draw(30_000);
  // In turn: exact, above the value, below it, and between it and the next.
  const next = (row) => values[(row + 1) % values.length];
  const lower = values.map((x, row) => [x, x, -Infinity, Math.min(x, next(row))][row % 4]);
  const upper = values.map((x, row) => [x, Infinity, x, Math.max(x, next(row))][row % 4]);
  const weights = values.map((_, row) => 1 + (row % 3));
  const terms = range(values.length).map((row) => {
    const between = Math.log(member.cdf(upper[row]) - member.cdf(lower[row]));
    return weights[row] * (row % 4 === 0 ? member.logDensity(values[row]) : between);
  });
  const found = rowLikelihood({ columns: [lower], upper, weights, size: values.length })(
    family.definition.formulas(params),
  );
  expect(found / sum(terms)).toBeCloseTo(1, 11);
});
