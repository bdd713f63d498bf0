import fc from "fast-check";
import { expect, test } from "vitest";
import { sortedTally } from "../data/tally.ts";
import { normal } from "../families/normal.ts";
import { distances } from "./distances.ts";
import { empiricalCdf, empiricalQuantiles, heightAt } from "./empirical.ts";

test("Kaplan-Meier gives the product limit, with a row censored at an event time still at risk", () => {
  const curve = empiricalCdf([6, 6, 6, 7, 9, 10, 12], { censored: [0, 0, 1, 0, 1, 0, 1] });
  expect(curve.method).toBe("kaplan-meier");
  expect([...curve.upper]).toEqual([6, 7, 10, Infinity]);
  [5 / 7, (5 / 7) * (3 / 4), (5 / 7) * (3 / 4) * (1 / 2), 0].forEach((survival, step) => {
    expect(1 - curve.cumulative[step]).toBeCloseTo(survival, 14);
  });
});

test("Turnbull maximises the likelihood of overlapping intervals", () => {
  // The likelihood is p (p + q) q², which peaks at p = 1/3.
  const curve = empiricalCdf([0, 1, 3, 3], { upper: [2, 4, 5, Number.NaN] });
  expect([[...curve.lower], [...curve.upper]]).toEqual([
    [1, 3],
    [2, 4],
  ]);
  expect(curve.cumulative[0]).toBeCloseTo(1 / 3, 7);
});

test("left censoring mirrors right censoring", () => {
  const rows = fc.array(fc.tuple(fc.integer({ min: 1, max: 12 }), fc.boolean()), { minLength: 1, maxLength: 25 });
  const mirrors = fc.property(rows, (drawn) => {
    const all = [...drawn, [1, false], [13, false]] as [number, boolean][];
    const times = all.map(([time]) => time);
    const right = empiricalCdf(times, { censored: all.map(([, censored]) => censored) });
    const lower = all.map(([time, censored]) => (censored ? Number.NaN : -time));
    const left = empiricalCdf(lower, { upper: all.map(([time, censored]) => -time - (censored ? 0.25 : 0)) });
    for (const time of times) expect(heightAt(left, -time - 0.1)).toBeCloseTo(1 - heightAt(right, time + 0.1), 6);
  });
  fc.assert(mirrors, { seed: 1, numRuns: 40 });
});

test("quantiles count weights as repeated rows", () => {
  const shares = [0, 0.25, 0.5, 0.51, 1];
  expect(empiricalQuantiles([3, 1, 2], shares, { weights: [1, 2, 1] })).toEqual([1, 1, 1, 2, 3]);
  expect(empiricalQuantiles([1, 3, 1, 2], shares)).toEqual([1, 1, 1, 2, 3]);
});

test("the distances agree with scipy, ties and weights included", () => {
  const { ks, ad } = distances(
    sortedTally(Float64Array.of(0.4, -1.2, 2.5, 0.1), Float64Array.of(3, 1, 1, 2)),
    normal({ mean: 0, sd: 1 }),
  );
  expect(ks).toBeCloseTo(0.39697069441988614, 12);
  expect(ad).toBeCloseTo(1.1082214957849033, 12);
});
