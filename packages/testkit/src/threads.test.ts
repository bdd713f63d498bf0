// Large jobs under models that hold their rows: what is sent to threads, and that it changes no number.
import {
  bayesClassifier,
  defineDensity,
  mixtureOf,
  nearestNeighbors,
  parzen,
  pointScorer,
  randomSource,
  rarity,
} from "@densitas/core";
import { builtInCatalog, runJob, saveModel, withPlugin } from "@densitas/engine";
import { bytesSource, openTable } from "@densitas/io";
import { expect, test } from "vitest";

const NAMES = ["a", "b", "c", "d", "e", "f", "g", "h"];
const random = randomSource(1);
const records = (count) =>
  Array.from({ length: count }, (_, row) => Object.fromEntries(NAMES.map((name) => [name, 3 * random() + (row % 2)])));
const [held, later] = [records(24_000), records(13_000)];
later[300].c = Number.NaN;
const labels = held.map((_, row) => `class ${row % 2}`);

async function run(job, model, { size, rows = later, catalog = builtInCatalog() }) {
  const lines = rows.map((record, row) => [...Object.values(record), labels[row]]);
  const bytes = new TextEncoder().encode([[...NAMES, "label"], ...lines].join("\n"));
  const [results, sent] = [{}, { models: 0, slices: 0 }];
  const prepare = (task, setup) => {
    const score = task.prepare(JSON.parse(JSON.stringify(setup)));
    sent.models++;
    return async (slice) => {
      sent.slices++;
      return score(structuredClone(slice));
    };
  };
  const { report } = await runJob(
    { ...job, model: "model", data: "later.csv" },
    {
      catalog,
      workers: { size, prepare },
      openTable: (name, options) => openTable(bytesSource(name, bytes), options),
      readJson: async () => JSON.parse(saveModel(model)),
      async emit({ fields }) {
        for (const { key, columns } of fields.slice(1))
          results[key] = columns.map(({ cells }, at) => [...(results[key]?.[at] ?? []), ...cells]);
      },
    },
  );
  return { report, results, sent };
}

const vote = bayesClassifier(nearestNeighbors({ k: 5 })).fit(held, labels).model;
const windows = parzen({ bandwidth: 0.5 }).fit(held.slice(0, 13_000)).model;

test("a vote of neighbours is sent once, with the job's priors, and gives the library's posteriors", async () => {
  const classPriors = [
    { label: "class 0", prior: 0.2 },
    { label: "class 1", prior: 0.8 },
  ];
  const { results, sent } = await run({ command: "predict", classPriors }, vote, { size: 2 });
  const { posteriors, novel } = vote.withPriors([0.2, 0.8]).assess(later);
  expect([results.posteriors, results.novel]).toEqual([posteriors.map((column) => [...column]), [novel]]);
  expect(sent).toEqual({ models: 1, slices: expect.toSatisfy((count) => count > 4) });
});

test.each([
  [{ command: "evaluate", label: "label" }, later],
  [{ command: "predict", explain: true, reject: 0.7 }, later.slice(0, 2400)],
])("%o gives the same on one thread and on several", async (job, rows) => {
  const [one, several] = [await run(job, vote, { size: 1, rows }), await run(job, vote, { size: 3, rows })];
  expect([several.report, several.results]).toEqual([one.report, one.results]);
  expect([one.sent.models, several.sent.models]).toEqual([0, 1]);
});

test("the draws behind a simulated rarity go to the threads too, and give the library's rarity", async () => {
  const rows = later.slice(0, 2500);
  const { results, sent } = await run({ command: "score", seed: 3 }, windows, { size: 2, rows });
  expect(results.logDensity).toEqual([[...windows.logDensities(rows)]]);
  expect(results.rarity).toEqual([[...rarity(windows, { seed: 3 }).of(rows)]]);
  expect(sent.slices).toBeGreaterThan(10);
});

test("a small job starts no thread", async () => {
  const { sent } = await run({ command: "predict" }, vote, { size: 2, rows: later.slice(0, 1000) });
  expect(sent.models).toBe(0);
});

test("a large job stays on the main thread where a part of the model is a plugin's", async () => {
  const scorer = pointScorer(8, (point) => -point.reduce((total, x) => total + Math.abs(x) + Math.LN2, 0));
  const peak = defineDensity({ kind: "peak", dimension: 8, params: {}, scorer, toJSON: () => ({ kind: "peak" }) });
  const catalog = withPlugin({ loaders: [{ kind: "peak", load: () => peak }] });
  const large = parzen({ bandwidth: 0.5 }).fit(held.map(Object.values)).model;
  const model = mixtureOf([large, peak], [0.5, 0.5]);
  const { report, sent } = await run({ command: "evaluate" }, model, { size: 2, catalog });
  expect([report.n, sent.models]).toEqual([later.length - 1, 0]);
});
