import { normal, randomSource } from "@densitas/core";
import { loadModel, runJob } from "@densitas/engine";
import { trainReportSchema } from "@densitas/schemas";
import { expect, test, vi } from "vitest";
import { contextOver, example } from "../test/setting.ts";
import { trainText } from "./reports/train.ts";

const penguins = example("penguins.csv");

function train(text, job, workers) {
  return runJob(
    { command: "train", data: "table.csv", label: "y", ...job },
    contextOver({ "table.csv": text }, { workers }),
  );
}

/** Classes a and b in turn, with standard normal columns; in b the first is moved by `shift`. */
function normalTable(size, width, shift) {
  const random = randomSource();
  const columns = Array.from({ length: width }, () => normal({ mean: 0, sd: 1 }).draw(size, random));
  const line = (first, row) => [
    first + shift * (row % 2),
    ...columns.slice(1).map((cells) => cells[row]),
    "ab"[row % 2],
  ];
  return [[...columns.map((_, at) => `x${at}`), "y"], ...Array.from(columns[0], line)].join("\n");
}

const cloningWorkers = () => ({
  size: 2,
  run: vi.fn(async (task, input) => structuredClone(task.run(structuredClone(input)))),
});
const codes = ({ notes }) => notes.map(({ code }) => code);

test("penguins need no option, start no thread, and give a small model", async () => {
  const workers = cloningWorkers();
  const { report, model } = await train(penguins, { label: "species" }, workers);
  const { accuracy, baselines, heldOut } = trainReportSchema.parse(report).crossValidation;
  expect(accuracy).toBeGreaterThan(0.98);
  expect(heldOut.accuracy).toBeCloseTo(accuracy, 12);
  expect(baselines.map(({ model }) => model)).toEqual(["lda", "qda", "naive-bayes", "majority"]);
  expect(baselines[3].accuracy).toBeCloseTo(152 / 344, 12);
  expect(trainText(report)[0]).toMatch(/^species: \d+\.\d% right on held-out rows$/);
  expect(workers.run).not.toHaveBeenCalled();
  const text = JSON.stringify(model);
  expect(text.length).toBeLessThan(100_000);
  const bird = {
    island: "Biscoe",
    bill_len: 47.5,
    bill_dep: 15,
    flipper_len: 217,
    body_mass: 5050,
    sex: null,
    year: 2008,
  };
  expect(loadModel(JSON.parse(text)).predict([bird])).toEqual(["Gentoo"]);
});

test("selection among columns of noise does not flatter the figures", async () => {
  const { report } = await train(normalTable(60, 40, 0));
  expect(report.crossValidation.logLoss).toBeGreaterThan(0.65);
});

test("threads give the same figures", async () => {
  const [text, workers] = [normalTable(1400, 20, 1), cloningWorkers()];
  const job = { settings: { model: "knn" } };
  expect((await train(text, job, workers)).report).toEqual((await train(text, job)).report);
  expect(workers.run).toHaveBeenCalledTimes(5);
});

test("a large table is subsampled, with a note", async () => {
  const { report } = await train(normalTable(15_000, 1, 2), { settings: { model: "lda" } });
  expect(report).toMatchObject({ n: 15_000, crossValidation: { rows: 10_000, sampled: true } });
  expect(report.crossValidation.accuracy).toBeCloseTo(1 - 0.158655, 1);
  expect(codes(report)).toContain("sampled-cross-validation");
});

test("the threshold for 5% false positives is that of the true densities", async () => {
  const { report } = await train(normalTable(8000, 1, 2), {
    settings: { model: "lda" },
    positive: "b",
    falsePositiveRate: 0.05,
  });
  // The log likelihood ratio of N(2, 1) to N(0, 1) is 2x − 2.
  expect(Math.abs((report.rule.threshold.logRatio + 2) / 2 - 1.644854)).toBeLessThan(0.1);
  expect(report.detection.power).toBeCloseTo(0.63876, 1);
  expect(report.detection.falsePositiveRate).toBeLessThanOrEqual(0.05);
  expect(report.crossValidation.heldOut.byClass[1].recall).toBeCloseTo(report.detection.power, 9);
});

test.each([
  [{ positive: "b" }, /needs --false-positive-rate/],
  [{ falsePositiveRate: 0.1 }, /needs --positive/],
  [{ positive: "c", falsePositiveRate: 0.1 }, /the classes are "a" and "b"/],
  [{ positive: "b", falsePositiveRate: 0.001 }, /999 negative rows/],
  [{ folds: 1 }, /--folds/],
])("%j is refused", async (job, message) => {
  await expect(train(normalTable(40, 1, 2), { settings: { model: "lda" }, ...job })).rejects.toThrow(message);
});

test("a fold that cannot be fitted, or no fold at all, leaves the training whole", async () => {
  const job = { settings: { model: "qda" } };
  const flat = (await train("x,y\n0.5,a\n0.5,a\n0.5,a\n0.5,b\n0.5,b\n1.5,b\n", job)).report;
  expect(codes(flat)).toContain("failed-fold");
  const lone = (await train("x,y\n0.5,a\n2.5,b\n", job)).report;
  expect([lone.crossValidation, codes(lone)]).toEqual([undefined, expect.arrayContaining(["no-cross-validation"])]);
});

test("other priors need no new training, and move the held-out figures as the theory says", async () => {
  const [text, job] = [normalTable(4000, 1, 2), { settings: { model: "lda" } }];
  const options = {
    classPriors: [
      { label: "a", prior: 1 },
      { label: "b", prior: Math.exp(2) },
    ],
    reject: 0.5,
  };
  const [changed, anew] = [await (await train(text, job)).redecide(options), await train(text, { ...job, ...options })];
  expect([changed.report, changed.model]).toEqual([anew.report, anew.model]);
  // Prior odds of e² move the boundary to the mean of a.
  expect(changed.report.crossValidation.heldOut.byClass[0].recall).toBeCloseTo(0.5, 1);
  expect(changed.gallery.draw({ only: ["confusion", "roc"] })).toHaveLength(2);
});

test("a constant column is not listed as a feature", async () => {
  const { report } = await train("x,same,y\n0.5,7,a\n1.5,7,a\n3.5,7,b\n2.5,7,b\n");
  expect(report.features).toEqual(["x"]);
});
