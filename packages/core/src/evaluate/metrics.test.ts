import fc from "fast-check";
import { expect, test } from "vitest";
import { classDensities } from "../classify/class-model.ts";
import { classifier } from "../classify/classifier.ts";
import { withRule } from "../decide/rule.ts";
import { normal } from "../families/normal.ts";
import { range, sum } from "../numeric/arrays.ts";
import { evaluate } from "./metrics.ts";

// The log odds of b are 2x − 2.
const model = classDensities([normal({ mean: 0, sd: 1 }), normal({ mean: 2, sd: 1 })]);
const twoNormals = classifier({ classes: ["a", "b"], priors: [0.5, 0.5], model });
const probabilityOfB = (x) => 1 / (1 + Math.exp(2 - 2 * x));
const rows = fc
  .array(
    fc.tuple(
      fc.integer({ min: -8, max: 16 }).map((x) => x / 4 + 0.1),
      fc.constantFrom("a", "b"),
      fc.integer({ min: 1, max: 3 }),
    ),
    { minLength: 1 },
  )
  .map((drawn) => [[0.3, "a", 1], [1.7, "b", 1], ...drawn]);

test("a decision need not be a class", () => {
  const decider = withRule(twoNormals, {
    costs: {
      decisions: ["a", "b", "review"],
      table: [
        [0, 10, 1],
        [10, 0, 1],
      ],
    },
  });
  expect(decider.predict([-2, 1, 4])).toEqual(["a", "review", "b"]);
  expect(evaluate(decider, [-2, 1, 4], ["a", "a", "a"])).toMatchObject({
    confusion: [
      [1, 1, 1],
      [0, 0, 0],
    ],
    expectedCost: 11 / 3,
  });
});

test("rows whose best posterior is too low are rejected, and count apart", () => {
  const decider = withRule(twoNormals, { reject: 0.9 });
  const edge = 1 + Math.log(9) / 2;
  expect(decider.predict([edge - 1e-6, edge + 1e-6])).toEqual([null, "b"]);
  expect(evaluate(decider, [-3, 1, 1, 5], ["a", "a", "b", "a"])).toMatchObject({ n: 4, accuracy: 0.5, rejected: 0.5 });
});

test("the measures equal their definitions, with weights as repeats", () => {
  fc.assert(
    fc.property(rows, (drawn) => {
      const [x, labels, weights] = range(3).map((column) => drawn.map((row) => row[column]));
      const repeated = drawn.flatMap((row) => range(row[2]).map(() => row));
      const mean = (items, value) => sum(items.map(value)) / items.length;
      const right = ([value, label]) => (label === "b" ? probabilityOfB(value) : 1 - probabilityOfB(value));
      const [a, b] = ["a", "b"].map((name) => repeated.filter(([, label]) => label === name));
      const result = evaluate(twoNormals, x, labels, { weights });
      expect(result.accuracy).toBeCloseTo(
        mean(repeated, (row) => Number(right(row) > 0.5)),
        12,
      );
      expect(result.logLoss).toBeCloseTo(
        mean(repeated, (row) => -Math.log(right(row))),
        10,
      );
      expect(result.brier).toBeCloseTo(
        mean(repeated, (row) => 2 * (1 - right(row)) ** 2),
        12,
      );
      expect(result.auc).toBeCloseTo(
        mean(b, ([high]) => mean(a, ([low]) => (Math.sign(high - low) + 1) / 2)),
        12,
      );
      expect(result.byClass[1].recall).toBeCloseTo(
        mean(b, ([value]) => Number(value > 1)),
        12,
      );
      expect(result.byClass[1].precision).toBeCloseTo(
        mean(
          repeated.filter(([value]) => value > 1),
          ([, label]) => Number(label === "b"),
        ),
        12,
      );
      expect(result.rejection[0]).toMatchObject({ rejected: 0, error: expect.closeTo(1 - result.accuracy, 12) });
    }),
  );
});

test("rows drawn from the model are calibrated, and the ROC area is Φ(√2)", () => {
  const x = [...model.densities[0].draw(20_000, 1), ...model.densities[1].draw(20_000, 2)];
  const result = evaluate(
    twoNormals,
    x,
    x.map((_, row) => (row < 20_000 ? "a" : "b")),
  );
  expect(result.calibration.error).toBeLessThan(0.01);
  expect(result.auc).toBeCloseTo(0.92135, 2);
  expect(result.roc[0].falsePositiveRates.length).toBeLessThan(500);
});

test("ROC still orders rows whose posteriors round to 1, and an unknown label is an error", () => {
  expect(evaluate(twoNormals, [30, 40], ["a", "b"]).auc).toBe(1);
  expect(evaluate(twoNormals, [-9, 0], ["a", "c"])).toMatchObject({
    accuracy: 0.5,
    logLoss: expect.closeTo(-Math.log(1e-15) / 2, 6),
  });
});
