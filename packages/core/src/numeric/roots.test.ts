import { expect, test } from "vitest";
import { expectNear } from "../../fixtures/families.ts";
import { findRoot, invertCdf, solveIncreasing } from "./roots.ts";
import { standardNormalCdf, standardNormalQuantile } from "./standard-normal.ts";

test("a smooth root takes few steps, and a jump is still found", () => {
  let steps = 0;
  const curve = (x: number) => {
    steps++;
    return Math.cos(x) - x;
  };
  expectNear(findRoot(curve, 0, 3), 0.7390851332151607, 1e-15);
  expect(steps).toBeLessThan(14);
  expectNear(
    findRoot((x) => (x < 1e-30 ? -1 : Infinity), -5, 5),
    1e-30,
    1e-14,
  );
});

test("no root is reported as none", () => {
  expect(findRoot((x) => x * x + 1, -1, 2)).toBeNaN();
  expect(solveIncreasing((x) => Math.atan(x) - 2, 0)).toBe(Infinity);
});

test.each([1e-200, 0.3, 1 - 1e-12])("a cdf is inverted at %d from a poor guess", (p) => {
  const tails = { cdf: standardNormalCdf, survival: (x: number) => standardNormalCdf(-x) };
  expectNear(invertCdf(tails, p, 500, 0.01), standardNormalQuantile(p), 1e-13);
});
