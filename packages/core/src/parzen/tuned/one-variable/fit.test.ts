import { describe, expect, it } from "vitest";
import { sortedTally } from "../../../data/tally.ts";
import { beta, cauchy, gamma, lognormal, normal, pareto, uniform } from "../../../families/index.ts";
import { mixtureOf } from "../../../mixture/mixture-of.ts";
import { range, sum } from "../../../numeric/arrays.ts";
import { parzen } from "../../parzen.ts";
import { binsOf } from "../bins.ts";
import { UNWARPED } from "../warp.ts";
import { parzenLayers } from "./layers.ts";
import { pilotOf } from "./pilot.ts";
import { heldOutLogDensities } from "./smoothers.ts";
import { viewOf } from "./view.ts";

const SHARES = range(200).map((index) => (index + 0.5) / 200);
const STANDARD = normal({ mean: 0, sd: 1 });
const SKEWED = gamma({ shape: 1.5, rate: 0.1 });

const fit = (values, weights?) => parzen().fit(values as number[], { weights });

/** The total variation distance from the truth. */
function error(model, truth) {
  const ratios = SHARES.map((p) => truth.quantile(p)).map((x) => Math.exp(model.logDensity(x) - truth.logDensity(x)));
  return sum(ratios.map((ratio) => Math.max(0, 1 - ratio))) / ratios.length;
}

describe.each([
  ["a lognormal", lognormal({ meanlog: 3, sdlog: 1.5 })],
  ["proportions", beta({ alpha: 0.6, beta: 0.8 })],
  ["a Cauchy", cauchy({ location: -40, scale: 2 })],
  ["a Pareto", pareto({ scale: 5, shape: 1.2 })],
  ["a uniform", uniform({ min: -3, max: 8 })],
  ["two clusters", mixtureOf([STANDARD, normal({ mean: 30, sd: 0.2 })], [2, 1])],
])("on %s", (_, truth) => {
  const values = truth.draw?.(600, 4) as Float64Array;
  const { model } = fit(values);

  it("beats Scott's rule clearly", () => {
    const total = (estimator) =>
      sum([4, 5, 6].map((seed) => error(estimator.fit(truth.draw?.(600, seed)).model, truth)));
    expect(total(parzen())).toBeLessThan(0.75 * total(parzen({ bandwidth: "scott" })));
  });

  it("has a density, cdf, quantiles and draws that agree, and reloads exactly", () => {
    const [drawn, reloaded] = [model.draw(10000), parzenLayers(JSON.parse(JSON.stringify(model)))];
    for (const p of [0.01, 0.2, 0.5, 0.97]) {
      const [x, step] = [model.quantile(p), (model.quantile(p + 1e-5) - model.quantile(p - 1e-5)) / 2];
      expect([model.cdf(x), model.survival(x)]).toEqual([expect.closeTo(p, 9), expect.closeTo(1 - p, 9)]);
      expect((Math.exp(model.logDensity(x)) * step) / 1e-5).toBeCloseTo(1, 3);
      expect(drawn.filter((value) => value <= x).length / 10000).toBeCloseTo(p, 1.5);
      expect(reloaded.logDensities([x])[0]).toBe(model.logDensity(x));
    }
  });
});

it("leaves out a value exactly as a fit without it would", () => {
  const [values, open] = [[0, 0.4, 1.1, 1.35, 2.9, 3.6], { low: -Infinity, high: Infinity }];
  const view = viewOf(binsOf(sortedTally(new Float64Array(values)), open), { ...open, warp: UNWARPED, penalty: 0 });
  const logs = heldOutLogDensities(view, "sharpened", 1, () => pilotOf(view, 1));
  values.forEach((x, held) => {
    const rest = values.filter((_, at) => at !== held);
    const moved = rest.map((centre) => {
      const pulls = rest.map((other) => Math.exp(-((other - centre) ** 2) / 2));
      return centre + (0.75 * sum(rest.map((other, at) => pulls[at] * (other - centre)))) / sum(pulls);
    });
    expect(logs[held]).toBeCloseTo(parzen({ bandwidth: 1 }).fit(moved).model.logDensity(x), 4);
  });
});

it("keeps to its bounds, with a finite density at exact zeros and ones", () => {
  const shares = [0, 0, 1, ...beta({ alpha: 0.8, beta: 2 }).draw(200)];
  const { model, notes } = fit(shares);
  expect([model.cdf(0), model.survival(1), model.logDensity(-1e-9), model.logDensity(1.01)]).toEqual([
    0,
    0,
    -Infinity,
    -Infinity,
  ]);
  expect([model.quantile(0), model.quantile(1)]).toEqual([0, 1]);
  expect([0, 1].map(model.logDensity).every(Number.isFinite)).toBe(true);
  expect(notes[0].message).toContain("No mass lies below 0 or above 1.");
  expect(fit(SKEWED.draw(200).map((value) => -value)).model.survival(0)).toBe(0);
});

it("has an answer everywhere when no bound is near", () => {
  for (const truth of [normal({ mean: 500, sd: 2 }), uniform({ min: 500, max: 501 })]) {
    expect([-1e4, 499, 502].map(fit(truth.draw(200)).model.logDensity).every(Number.isFinite)).toBe(true);
  }
});

it("sets a spike of zeros apart from the rest", () => {
  const { model, notes } = fit([...new Array(300).fill(0), ...SKEWED.draw(700)]);
  expect(notes[1].message).toContain("0 (30%)");
  expect(model.cdf(0.2)).toBeCloseTo(0.3, 1.7);
  expect(model.cdf(SKEWED.quantile(0.5))).toBeCloseTo(0.65, 1);
});

it.each([300, 30000])("smooths over the rounding of %i values", (count) => {
  const truth = normal({ mean: 0.3, sd: 3 });
  const { model } = fit(truth.draw(count).map(Math.round));
  expect(error(model, truth)).toBeLessThan(count > 300 ? 0.012 : 0.06);
  expect(model.modes()).toEqual([expect.closeTo(0.3, -0.3)]);
});

it("is not led astray by copies of rows, outliers, units or offsets", () => {
  const values = [...STANDARD.draw(300)];
  const { model } = fit(values);
  expect(fit([...values, ...values]).model.logDensity(0.5)).toBeCloseTo(model.logDensity(0.5), 9);
  expect(error(fit([...values, 1e9, -1e300]).model, STANDARD)).toBeLessThan(0.07);
  for (const [unit, offset] of [
    [1e-200, 0],
    [1e200, 0],
    [1e-3, 1.7e9],
  ]) {
    const moved = fit(values.map((value) => offset + unit * value)).model;
    expect(moved.logDensity(offset + unit / 2) + Math.log(unit)).toBeCloseTo(model.logDensity(0.5), 1.5);
  }
});

it("takes a weight as a repeated row", () => {
  const values = [...SKEWED.draw(80)].map(Math.ceil);
  const weights = values.map((_, row) => 1 + (row % 4));
  const repeated = values.flatMap((value, row) => new Array(weights[row]).fill(value));
  expect(fit(values, weights).model.toJSON()).toEqual(fit(repeated).model.toJSON());
});

it.each([
  [[1, 2]],
  [[0, 1, 1, 0, 1]],
  [[-5, 0, 7]],
  [[0, 0, 0, 0, 0, 0, 0, 0, 0, 3]],
  [[1e-300, 1, 1e300]],
  [[1, 2, 3, 4, 5, 6]],
])("gives a density for the few values %j", (values) => {
  const { model } = fit(values);
  expect(values.map(model.logDensity).every(Number.isFinite)).toBe(true);
  expect(model.cdf(model.quantile(0.4))).toBeCloseTo(0.4, 6);
});

it("gives moments and modes", () => {
  const values = SKEWED.draw(400);
  const { model } = fit(values);
  const points = range(4000).map((index) => model.quantile((index + 0.5) / 4000));
  expect(model.mean / (sum(points) / 4000)).toBeCloseTo(1, 2.7);
  expect(model.variance / (sum(points.map((x) => (x - model.mean) ** 2)) / 4000)).toBeCloseTo(1, 1.7);
  const clusters = [...STANDARD.draw(300), ...normal({ mean: 9, sd: 1 }).draw(300, 2)];
  expect(fit(clusters).model.modes()).toEqual([expect.closeTo(0, 0), expect.closeTo(9, 0)]);
});

it("refuses damaged layers", () => {
  const saved = JSON.parse(JSON.stringify(fit(SKEWED.draw(50)).model));
  for (const damage of [{ sds: [1] }, { weights: [] }, { low: 1e9 }, { warp: { ...UNWARPED, scale: 0 } }]) {
    expect(() => parzenLayers({ ...saved, layers: [{ ...saved.layers[0], ...damage }] })).toThrow(/need|must/);
  }
});
