import { expect, test } from "vitest";
import { classScores } from "../classify/posteriors.ts";
import { blendOf } from "./blend.ts";
import { fitExponents } from "./exponents.ts";
import { temper } from "./temper.ts";

const layout = {
  columns: [0, 1],
  warped: true,
  diagonal: false,
  pooled: [1, 0.3, 2],
  ranges: [3, 1],
  classes: [
    [
      { weight: 4, mean: [0, 0], scatter: [2, 1, 5] },
      { weight: 6, mean: [1, -2], scatter: [7, -2, 3] },
    ],
    [{ weight: 10, mean: [0.5, 1], scatter: [9, 4, 12] }],
  ],
  members: [{ strength: 3, shrinkage: 0.5, toward: "ranges", exponents: [0.3, 0.6] }],
};
const axes = [
  { centre: 1, scale: 2, power: 0.5 },
  { centre: 0, scale: 4, power: -1 },
];
const blend = (changes) => blendOf({ classCount: 2, axes, layouts: [{ ...layout, ...changes }] });

test.each([
  [
    [3, -4],
    [-2.4314383183570447, -5.250391127417729],
  ],
  [
    [NaN, -4],
    [-1.2896672129395896, -3.7292670597963724],
  ],
])("the scores of %j are those of scipy's yeojohnson and multivariate_t", (point, expected) => {
  const scores = classScores(blend())({ columns: point.map((cell) => Float64Array.of(cell)), size: 1 });
  expect(scores.map(([score]) => score)).toEqual(expected.map((score) => expect.closeTo(score, 12)));
});

test.each([
  [{ columns: [0, 2] }, /sizes/],
  [{ pooled: [1, 2] }, /sizes/],
  [{ classes: layout.classes.slice(1) }, /sizes/],
  [{ classes: [[{ weight: 4, mean: [0, 0] }], layout.classes[1]] }, /sizes/],
  [{ pooled: [1, 30, 2] }, /positive definite/],
])("damage is refused: %j", (changes, message) => {
  expect(() => blend(changes)).toThrow(message);
});

test("log odds of 5 that are right 80% of the time are tempered to log 4", () => {
  const values = Float64Array.of(0, -5, 0, 5);
  const truth = { codes: new Uint16Array(2), weights: Float64Array.of(80, 20), logPriors: [0, 0] };
  const term = { values, start: 0.1, anchor: 0, stiffness: 1e-9 };
  expect(5 * temper(values, truth)).toBeCloseTo(Math.log(4), 1);
  expect(5 * fitExponents([term], truth).exponents[0]).toBeCloseTo(Math.log(4), 2);
});
