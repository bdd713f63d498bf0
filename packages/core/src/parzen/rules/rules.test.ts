import { expect, it } from "vitest";
import { normal } from "../../families/index.ts";
import { parzen } from "../parzen.ts";
import { RULES } from "./rules.ts";

const VALUES = [2.3, 4.1, 3.2, 5.9, 2.8, 3.7, 7.4, 4.6, 3.1, 5.2, 11.3, 12.9, 12.2, 3.45, 4.05];
const NOISE = normal({ mean: 0, sd: 1 }).draw(5000);

const fitBy = (bandwidth, data, weights?) => parzen({ bandwidth }).fit(data, { weights });
const bandwidthBy = (rule, data, weights?) => fitBy(rule, data, weights).model.params.bandwidth as number;

// From the unbinned formulas in numpy and scipy.
it.each([
  ["silverman", 1.2993049975853872, 12],
  ["scott", 1.5302925527116784, 12],
  ["sheather-jones", 0.9508210002391149, 3],
  ["cross-validation", 1.103497135074589, 3],
])("%s matches its formula, in any units", (rule, want, digits) => {
  for (const unit of [1, 1e-200, 1e200]) {
    expect(
      bandwidthBy(
        rule,
        VALUES.map((value) => value * unit),
      ) / unit,
    ).toBeCloseTo(want, digits);
  }
});

it.each(RULES)("%s takes a weight as a repeated row", (rule) => {
  const weights = VALUES.map((_, row) => 1 + (row % 3));
  const repeated = VALUES.flatMap((value, row) => new Array(weights[row]).fill(value));
  expect(bandwidthBy(rule, VALUES, weights)).toBeCloseTo(bandwidthBy(rule, repeated), 10);
  expect(
    bandwidthBy(
      rule,
      VALUES,
      VALUES.map(() => 1 / 15),
    ),
  ).toBeGreaterThan(0.5);
});

it("falls back on the standard deviation where the quartiles are equal", () => {
  expect(bandwidthBy("silverman", [...new Array(12).fill(0), 1, 3, 8])).toBeCloseTo(
    0.9 * Math.sqrt(4.6) * 15 ** -0.2,
    12,
  );
});

it("keeps Sheather-Jones steady under an outlier", () => {
  const values = [...NOISE.subarray(0, 200)];
  expect(bandwidthBy("sheather-jones", [...values, 1e9]) / bandwidthBy("sheather-jones", values)).toBeCloseTo(1, 1);
});

it.each(["sheather-jones", "cross-validation"])("%s does not collapse onto rounded values", (rule) => {
  const { model, notes } = fitBy(
    rule,
    NOISE.map((value) => Math.round(2 * value)),
  );
  expect(model.params.bandwidth).toBeGreaterThanOrEqual(0.5);
  expect(model.params.bandwidth).toBeLessThan(3);
  expect(notes.map(({ code }) => code)).toContain("tied-values");
});

it("gives each axis its bandwidth, and leaves out a constant column", () => {
  const rows = VALUES.map((value) => [value, 7, 100 * value]);
  const { model, notes } = fitBy("scott", rows);
  const own = (1.5302925527116784 / 1.06) * 15 ** (1 / 5 - 1 / 6);
  expect(model.params.bandwidth).toEqual([expect.closeTo(own, 10), 0, expect.closeTo(100 * own, 10)]);
  expect(notes[0].code).toBe("constant-column");
  expect(model.logDensity([4, 0, 400])).toBe(model.logDensity([4, 7, 400]));
  expect(() => fitBy("scott", [3, 3, 3])).toThrow(/give one as a number/);
});
