// Bayesian fits, update and merge, from the text of a table to the report and the saved model.
import { readFileSync } from "node:fs";
import { loadModel, runJob } from "@densitas/engine";
import { describe, expect, test } from "vitest";
import { contextOver } from "../test/setting.ts";
import { fitText } from "./reports/fit.ts";

const files = {};
const context = contextOver(files);

/** Runs a job, and keeps its model under this name. */
async function run(job, out = "model.json") {
  const { report, model } = await runJob(job, context);
  files[out] = JSON.stringify(model);
  return report;
}

const saved = (name) => loadModel(JSON.parse(files[name]));

/** The outcome of a job on all the rows; on the first and then the rest; and on each apart, merged. */
async function threeWays(job, header, first, rest) {
  for (const [name, rows] of Object.entries({ all: [...first, ...rest], first, rest })) {
    files[`${name}.csv`] = [header, ...rows].join("\n");
  }
  const whole = await run({ ...job, data: "all.csv" }, "whole.json");
  await run({ ...job, data: "first.csv" }, "first.json");
  await run({ ...job, data: "rest.csv" }, "rest.json");
  const updated = await run({ command: "update", model: "first.json", data: "rest.csv" }, "updated.json");
  const merged = await run({ command: "merge", models: ["rest.json", "first.json"] }, "merged.json");
  return { whole, updated, merged };
}

function near(value, digits) {
  if (typeof value === "number") return Number.isFinite(value) ? expect.closeTo(value, digits) : value;
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => near(item, digits));
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, near(item, digits)]));
}

const HEADER = "x,y,count,flag,word,share";
const FIRST = ["4.1,2,3,yes,b,0.2", "5.3,2.5,0,no,b,0.5", "3.8,1,9,yes,c,0.3", "4.4,3,1,yes,b,0.35"];
const REST = ["6.2,4,2,no,a,0.6", "4.9,1.5,12,yes,c,0.1", "5.5,3.5,0,no,a,0.45", "7,2.2,4,no,b,0.7"];

describe.each(["mle", "bayes"])("update and merge equal one fit by %s", (method) => {
  test.each([
    ["normal", "x"],
    ["uniform", "x"],
    ["exponential", "x"],
    ["gamma", "x"],
    ["lognormal", "x"],
    ["pareto", "x"],
    ["beta", "share"],
    ["poisson", "count"],
    ["geometric", "count"],
    ["negative-binomial", "count"],
    ["bernoulli", "flag"],
    ["categorical", "word"],
    ["multivariate-normal", "x,y"],
  ])("%s", async (model, columns) => {
    const job = { command: "fit", columns: columns.split(","), settings: { model, method } };
    const { whole, updated, merged } = await threeWays(job, HEADER, FIRST, REST);
    for (const report of [updated, merged]) {
      for (const key of ["n", "params", "intervals", "prior", "posterior", "logEvidence"])
        expect(report[key]).toEqual(near(whole[key], 3));
    }
    const point = Object.fromEntries(
      HEADER.split(",").map((name, at) => [name, Number(FIRST[0].split(",")[at]) || FIRST[0].split(",")[at]]),
    );
    for (const name of ["updated.json", "merged.json"])
      expect(saved(name).logDensity(point)).toBeCloseTo(saved("whole.json").logDensity(point), 3);
  });

  test.each(["qda", "lda", "naive-bayes", "gamma"])(
    "%s, with a new class, new categories and a column that was constant",
    async (model) => {
      const [header, ...rows] = readFileSync(new URL("../../../examples/penguins.csv", import.meta.url), "utf8")
        .trim()
        .split("\n");
      const isFirst = (row, at) =>
        !row.startsWith("Chinstrap") && row.endsWith("2007") && !row.includes("Dream") && at % 5 > 0;
      const job = {
        command: "train",
        label: "species",
        features: ["island", "bill_len", "bill_dep", "year"],
        settings: { model, method },
      };
      const { whole, updated, merged } = await threeWays(
        job,
        header,
        rows.filter(isFirst),
        rows.filter((row, at) => !isFirst(row, at)),
      );
      const record = {
        island: "Dream",
        bill_len: 44,
        bill_dep: 18,
        year: 2008,
      };
      const posteriors = (name) =>
        saved(name)
          .posteriors([record])
          .map(([p]) => p);
      for (const report of [updated, merged])
        expect([report.classes, report.counts]).toEqual([whole.classes, whole.counts]);
      for (const name of ["updated.json", "merged.json"])
        expect(posteriors(name)).toEqual(near(posteriors("whole.json"), 4));
    },
  );
});

test("a shared prior counts once", async () => {
  const settings = { model: "poisson", method: "bayes", prior: { shape: 2, rate: 1 } };
  const { merged } = await threeWays({ command: "fit", columns: ["count"], settings }, HEADER, FIRST, REST);
  expect(merged.posterior).toEqual({ shape: 33, rate: 9 });
  expect(merged.bayes.estimates).toMatchObject([{ name: "rate", maximumLikelihood: 31 / 8, priorShare: 1 / 9 }]);
  expect(fitText(merged).join("\n")).toMatch(
    /rate +3\.667 +3\.556 .* 3\.875 +11\.1%[\s\S]*prior +gamma: shape=2, rate=1/,
  );
});

describe("what cannot be joined says why", () => {
  const fit = (settings, out, more = {}) => {
    files["rows.csv"] = [HEADER, ...FIRST, ...REST].join("\n");
    return run({ command: "fit", data: "rows.csv", columns: ["x"], settings, ...more }, out);
  };
  const merge = () => run({ command: "merge", models: ["a.json", "b.json"] });

  test.each([
    [{ model: "gamma" }, {}, /differ in model/],
    [{ model: "exponential" }, {}, /differ in (method|prior)/],
    [{ model: "exponential", method: "bayes", prior: { shape: 2, rate: 1 } }, {}, /differ in prior/],
    [{ model: "exponential", method: "bayes", prior: { rate: 1, shape: 1 } }, { columns: ["y"] }, /differ in columns/],
    [{ model: "weibull" }, {}, /no summary of fixed size determines this weibull/],
    [{ model: "exponential" }, { censored: "flag" }, /censored/],
  ])("%j %j", async (settings, more, message) => {
    await fit({ model: "exponential", method: "bayes", prior: { shape: 1, rate: 1 } }, "a.json");
    await fit(settings, "b.json", more);
    await expect(merge()).rejects.toThrow(message);
  });

  test("a prior is not dropped in silence", () =>
    expect(fit({ model: "exponential", prior: { shape: 1, rate: 1 } })).rejects.toThrow(
      /--prior needs --method bayes/,
    ));
});

describe("what a user is told", () => {
  const train = (data, settings) => run({ command: "train", data, label: "y", folds: 0, settings });
  const table = "x,y\n0,A\n0,A\n0,B\n0,B\n3,C\n5,C\n";

  test("a new class that differs from a saved one only in case", async () => {
    Object.assign(files, { "a.csv": table, "b.csv": "x,y\n1,a\n2,a\n" });
    await train("a.csv", { model: "poisson" });
    const { classes, counts, notes } = await run({ command: "update", model: "model.json", data: "b.csv" });
    expect([classes, counts]).toEqual([
      ["A", "B", "C", "a"],
      [2, 2, 2, 2],
    ]);
    expect(notes).toContainEqual({ code: "case-twins", message: expect.stringContaining('"A" / "a"') });
  });

  test("one note for the classes that have the same", async () => {
    files["a.csv"] = table;
    const { notes } = await train("a.csv", { model: "poisson" });
    expect(notes).toEqual([{ code: "borrowed-fit", message: expect.stringMatching(/^Classes "A" and "B": /) }]);
  });

  test("the column that holds no label, and the key of a prior that is no number", async () => {
    files["a.csv"] = "x,y\n1,\n2,\n4,\n";
    await expect(train("a.csv", { model: "qda" })).rejects.toThrow('column "y" holds no label');
    await expect(train("a.csv", { model: "normal", prior: { mean: "n/a" } })).rejects.toThrow("--prior mean:");
  });
});

test("merge takes priors and costs in any order and scale, and names labels that look alike", async () => {
  Object.assign(files, {
    "low.csv": "x,y\n1,a\n2,a\n7,b\n9,b\n",
    "high.csv": "x,y\n1,A\n3,A\n7,b\n8,b\n",
    "ab.csv": "truth,a,b\na,0,1\nb,5,0\n",
    "ba.csv": "truth,b,a\nb,0,5\na,1,0\n",
    "other.csv": "truth,b,a\nb,0,1\na,5,0\n",
  });
  const train = (job, out) =>
    run({ command: "train", data: "low.csv", label: "y", folds: 0, settings: { model: "lda" }, ...job }, out);
  const merge = () => run({ command: "merge", models: ["a.json", "b.json"] });
  const priors = (given) => Object.entries(given).map(([label, prior]) => ({ label, prior }));
  await train({ costs: "ab.csv", classPriors: priors({ a: 1, b: 3 }) }, "a.json");
  await train({ costs: "ba.csv", classPriors: priors({ b: 0.75, a: 0.25 }) }, "b.json");
  expect(await merge()).toMatchObject({ n: 8, priors: [0.25, 0.75] });
  await train({ costs: "other.csv", classPriors: priors({ a: 1, b: 3 }) }, "b.json");
  await expect(merge()).rejects.toThrow(/differ in costs/);

  await train({}, "a.json");
  await train({ data: "high.csv" }, "b.json");
  expect((await merge()).notes.map(({ code }) => code)).toContain("case-twins");
});
