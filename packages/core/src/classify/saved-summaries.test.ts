import { expect, test } from "vitest";
import { codesOf, drawnClasses, expectClose } from "../../fixtures/tables.ts";
import { qda } from "./ready.ts";
import { savedSummaries } from "./saved-summaries.ts";

const { summarize, estimate } = qda().sufficient;

function saving(options) {
  const { rows, labels } = drawnClasses({ dimension: 6, ...options });
  const summaries = summarize(rows, labels);
  const result = savedSummaries(summaries);
  const text = JSON.stringify(result.saved());
  const [before, after] = [summaries, JSON.parse(text)].map((own) => estimate(own).model.posteriors(rows));
  const shown = rows.filter((row) => row.every((cell) => Number.isNaN(cell) || text.includes(String(cell)))).length;
  return { codes: codesOf(result), before, after, shown };
}

test("the statistics of complete rows show none of them", () => {
  expect(saving({})).toMatchObject({ codes: [], shown: 0 });
});

test("a few rows with missing cells are kept, with a note, and stay exact", () => {
  const { codes, before, after } = saving({ missing: 0.01 });
  expect(codes).toEqual(["saved-rows"]);
  expectClose(after, before, 1e-12);
});

test("many are summed up, and give the same fit", () => {
  const { codes, before, after, shown } = saving({ missing: 0.15 });
  expect([codes, shown]).toEqual([["folded-summary"], 0]);
  expectClose(after, before, 1e-4);
});
