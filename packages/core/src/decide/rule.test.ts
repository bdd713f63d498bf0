import { expect, test } from "vitest";
import { normal } from "../families/normal.ts";
import { range } from "../numeric/arrays.ts";
import { knownClassifier } from "../theory/known.ts";
import { withRule } from "./rule.ts";
import { falsePositiveThreshold } from "./threshold.ts";

// The log odds of b are 2x − 2.
const twoNormals = knownClassifier([normal({ mean: 0, sd: 1 }), normal({ mean: 2, sd: 1 })], { classes: ["a", "b"] });

test("least risk moves the boundary by the log of the cost ratio", () => {
  const decider = withRule(twoNormals, {
    costs: {
      decisions: ["b", "a"],
      table: [
        [1, 0],
        [0, 9],
      ],
    },
  });
  const boundary = 1 - Math.log(9) / 2;
  expect(decider.predict([boundary - 1e-6, boundary + 1e-6])).toEqual(["a", "b"]);
});

test("a threshold on the likelihood ratio does not move with the priors", () => {
  const decider = withRule(twoNormals, { threshold: { positive: "b", logRatio: 2 * 1.644854 - 2 } });
  for (const each of [decider, decider.withPriors([0.99, 0.01])])
    expect(each.predict([1.6448, 1.6449])).toEqual(["a", "b"]);
});

test("the false-positive threshold leaves room for a new row", () => {
  // Of 100 ranks, a new row takes one of the top 5 with probability 0.05.
  expect(falsePositiveThreshold(range(99), 0.05)).toBe(94);
  expect(falsePositiveThreshold([1, 2, 3], 0.05, [90, 5, 4])).toBe(2);
  expect(() => falsePositiveThreshold(range(18), 0.05)).toThrow(/19 negative rows/);
});

test.each([
  [{ reject: 2 }, /from 0 to 1/],
  [{ costs: { decisions: ["a"], table: [[0]] } }, /a row for each class/],
  [{ threshold: { positive: "c", logRatio: 0 } }, /one of them positive/],
])("the rule %j is refused", (rule, message) => {
  expect(() => withRule(twoNormals, rule)).toThrow(message);
});
