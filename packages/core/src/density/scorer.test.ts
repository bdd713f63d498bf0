import { expect, test } from "vitest";
import {
  autoClassifier,
  bayes,
  bayesClassifier,
  lda,
  mixture,
  multivariateNormal,
  naiveBayes,
  normal,
  qda,
} from "../index.ts";
import { range } from "../numeric/arrays.ts";
import { constantScorer, scoreSample } from "./scorer.ts";

const noise = normal({ mean: 0, sd: 1 });
const labels = range(120).map((row) => row % 3);
const shared = noise.draw(120, 9);
const columns = range(6).map((column) =>
  noise.draw(120, column).map((value, row) => value + shared[row] + labels[row] * (column % 3)),
);
const blanked = columns.map((cells, column) => (column === 1 || column === 4 ? cells : cells.map(() => Number.NaN)));

test("many rows that lack the same columns go to one marginal, and others to the scorer of any row", () => {
  const ways = { marginal: () => constantScorer([1]), incomplete: constantScorer([2]) };
  const way = (cells) => scoreSample({ columns: cells, size: cells[0].length }, 1, constantScorer([0]), ways)[0][0];
  expect(way(blanked)).toBe(1);
  expect(way(blanked.map((cells) => cells.subarray(0, 1)))).toBe(2);
  expect(way(blanked.with(1, columns[1].with(7, Number.NaN)))).toBe(2);
});

test.each([
  ["auto", autoClassifier()],
  ["LDA", lda()],
  ["QDA", qda()],
  ["naive Bayes", naiveBayes()],
  ["Student t classes", bayesClassifier(bayes(multivariateNormal))],
  ["mixture classes", bayesClassifier(mixture({ components: 2 }))],
])("%s judges such rows together as it does one by one", (_, estimator) => {
  const { model } = estimator.fit({ columns }, labels);
  const rows = labels.map((_, row) => blanked.map((cells) => cells[row]));
  expect([...model.posteriors(rows)[0]]).toEqual(rows.map((row) => expect.closeTo(model.posteriors([row])[0][0], 10)));
  expect(model.novel(rows)).toEqual(rows.flatMap((row) => model.novel([row])));
});
