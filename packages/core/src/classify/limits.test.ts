import { expect, test } from "vitest";
import { lda, naiveBayes } from "../index.ts";
import { range } from "../numeric/arrays.ts";

const refused = expect.objectContaining({ code: "limit-exceeded" });

test("too many covariances are refused, where naive Bayes goes on", () => {
  const columns = range(320).map((column) => Float64Array.from(range(2000), (row) => Math.sin(row * (column + 1))));
  const labels = range(2000).map((row) => row % 1000);
  expect(() => lda().fit({ columns }, labels)).toThrow(refused);
  expect(naiveBayes().fit({ columns }, labels).model.classes).toHaveLength(1000);
});

test("too many probabilities of categories are refused", () => {
  const rows = range(10_001);
  expect(() =>
    naiveBayes().fit(
      rows.map((row) => ({ word: `w${row}` })),
      rows.map((row) => row % 1000),
    ),
  ).toThrow(refused);
});
