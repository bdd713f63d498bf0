import fc from "fast-check";
import { expect, test } from "vitest";
import { crossValidate, lda, randomSource } from "../index.ts";
import { range, sum } from "../numeric/arrays.ts";
import { cutFolds, overFolds } from "./cross-validation.ts";

const heldWeight = ({ heldOut, truth }, index) => sum(heldOut.weights.filter((_, row) => truth[row] === index));

test("every row is held out once, apart from its training rows, and classes are spread evenly", () => {
  const sizes = fc.array(fc.integer({ min: 2, max: 25 }), { minLength: 2, maxLength: 4 });
  fc.assert(
    fc.property(sizes, fc.integer({ min: 2, max: 7 }), (counts, count) => {
      const labels = counts.flatMap((size, label) => range(size).map(() => label));
      const all = range(labels.length);
      const { folds } = cutFolds(all, labels, { folds: count });
      const sorted = (rows) => rows.sort((a, b) => a - b);
      expect(sorted(folds.flatMap(({ heldOut }) => [...heldOut.columns[0]]))).toEqual(all);
      for (const fold of folds) {
        expect(sorted([...fold.training.columns[0], ...fold.heldOut.columns[0]])).toEqual(all);
        for (const [index, size] of counts.entries())
          expect(Math.abs(heldWeight(fold, index) - size / count)).toBeLessThan(1);
      }
    }),
  );
});

test("the copies of a measurement stay together", () => {
  const random = randomSource();
  const rows = range(50).map(() => [random(), random(), Number.NaN]);
  const labels = range(50).map((row) => row % 2);
  const { folds, size } = cutFolds([...rows, ...rows], [...labels, ...labels]);
  expect(size).toBe(50);
  for (const { training, heldOut } of folds) {
    expect([...heldOut.columns[0]].filter((cell) => training.columns[0].includes(cell))).toEqual([]);
    expect(sum(heldOut.weights)).toBe(20);
  }
});

test("a table of counts is dealt to all folds", () => {
  const { folds } = cutFolds([0, 1, 0, 1], ["a", "a", "b", "b"], { weights: [80, 20, 30, 70] });
  expect(folds.map(({ heldOut }) => [...heldOut.weights])).toEqual(
    range(5).map(() => [16, 4, 6, 14].map((weight) => expect.closeTo(weight, 9))),
  );
});

test("so is one of many groups whose counts are all alike", () => {
  const cells = range(48);
  const weights = cells.map(() => 25);
  const { folds } = cutFolds(
    cells.map((cell) => cell >> 1),
    cells.map((cell) => cell % 2),
    { weights },
  );
  expect(folds.map(({ heldOut }) => heldOut.size)).toEqual(range(5).map(() => 48));
});

test("a subsample keeps a rare class, at its true share", () => {
  const labels = range(5000).map((row) => Number(row < 10));
  const { folds, sampled, size } = cutFolds(range(5000), labels, { mostRows: 200 });
  expect([sampled, size]).toEqual([true, 210]);
  const [common, rare] = [0, 1].map((index) => sum(folds.map((fold) => heldWeight(fold, index))));
  expect(rare / common).toBeCloseTo(10 / 4990, 12);
});

test("a class of one row is always trained on", () => {
  const { folds } = cutFolds([1, 2, 3, 9], ["a", "a", "a", "b"]);
  expect(folds.map(({ training, truth }) => [training.columns[0].includes(9), ...truth])).toEqual(
    range(3).map(() => [true, 0]),
  );
});

test("with as many folds as rows it is leave-one-out", () => {
  const [values, labels] = [
    [1, 2, 4, 3.5, 5, 7],
    [0, 0, 0, 1, 1, 1],
  ];
  const losses = values.map((value, row) => {
    const { model } = lda().fit(values.toSpliced(row, 1), labels.toSpliced(row, 1));
    return -Math.log(model.withPriors([1, 1]).posteriors([value])[labels[row]][0]);
  });
  const { logLoss, accuracy, heldOut } = crossValidate(lda(), values, labels, { folds: 6 });
  expect([logLoss, accuracy]).toEqual([expect.closeTo(sum(losses) / 6, 12), expect.closeTo(4 / 6, 12)]);
  expect([...heldOut.rows].map((row) => labels[row])).toEqual([...heldOut.truth]);
});

test("the spread is the sample standard deviation of the folds", () => {
  const scores = [0.7, 0.8, 0.9].map((accuracy) => ({ weight: 10, accuracy, logLoss: 1 }));
  expect(overFolds(scores)).toEqual({
    accuracy: expect.closeTo(0.8, 12),
    accuracySd: expect.closeTo(0.1, 12),
    logLoss: 1,
    logLossSd: 0,
  });
});
