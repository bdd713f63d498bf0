import { expect, test } from "vitest";
import { ascend } from "./optimize.ts";
import { maximizeFrom } from "./optimize-line.ts";

function climb(value: (point: number[]) => number, start: number[]) {
  return ascend<number[]>(
    { dimension: start.length, value, move: (point, step) => point.map((x, at) => x + step[at]) },
    start,
  );
}

test("the ascent follows Rosenbrock's bent ridge", () => {
  const { point, converged } = climb(([x, y]) => -((1 - x) ** 2) - 100 * (y - x * x) ** 2, [-1.2, 1]);
  expect(converged).toBe(true);
  expect(Math.hypot(point[0] - 1, point[1] - 1)).toBeLessThan(1e-6);
});

test("a plateau, a level ridge and a saddle are no summits", () => {
  expect(climb(([x]) => -1 - Math.exp(-x), [0]).converged).toBe(false);
  expect(climb(([x, y]) => -1 - (x + y) ** 2, [1, 2]).converged).toBe(false);
  expect(climb(([x, y]) => x * x - y * y, [0, 0]).converged).toBe(false);
});

test("the search along a line finds a kink, and knows a curve that only rises", () => {
  expect(maximizeFrom((x) => -Math.abs(x + 37), 0, 1)?.x).toBeCloseTo(-37, 8);
  expect(maximizeFrom(Math.atan, 0, 1)).toBeUndefined();
});
