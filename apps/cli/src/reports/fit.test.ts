import { beta, gamma, lognormal, negativeBinomial, normal, studentT, uniform, weibull } from "@densitas/core";
import { runJob } from "@densitas/engine";
import { expect, test, vi } from "vitest";
import { contextOver, example } from "../../test/setting.ts";
import { reportText } from "./report.ts";

const column = (values) => `x\n${[...values].join("\n")}\n`;
const skewed = gamma({ shape: 2.5, rate: 0.3 });

async function fit(csv, job = {}, workers = undefined) {
  const context = contextOver({ "data.csv": csv }, { workers });
  const { report } = await runJob({ command: "fit", data: "data.csv", ...job }, context);
  const lines = reportText(report);
  return { ...report, lines, text: lines.join(" ").replace(/\s+/g, " ") };
}

test("the default finds the family, leads with it, and accounts for every other", async () => {
  const { model, bic, ranking, skipped, quantiles, lines, text } = await fit(column(skewed.draw(1500, 1)), {
    quantiles: [0.99],
  });
  expect(model).toBe("gamma");
  expect(ranking[0]).toMatchObject({ model, bic, behind: 0, settings: { model } });
  expect(ranking.map((entry) => entry.bic)).toEqual(ranking.map((entry) => entry.bic).sort((a, b) => a - b));
  expect(skipped).toContainEqual(expect.objectContaining({ model: "beta", reason: expect.stringContaining("line 2") }));
  expect(quantiles[0].interval[0]).toBeLessThan(skewed.quantile(0.99));
  expect(quantiles[0].interval[1]).toBeGreaterThan(skewed.quantile(0.99));
  expect(lines[0]).toMatch(/^The best of \d+ models for x \(1,500 rows\) is gamma \(shape 2\./);
  expect(text).toMatch(/no sign of misfit.*99%.*shape.*Anderson-Darling.*█.*Ranking.*Skipped/);
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(100);
});

test("whole numbers are ranked as counts or as rounded measurements on one footing", async () => {
  const counts = await fit(column(negativeBinomial({ size: 0.6, mean: 4 }).draw(800, 1)));
  expect(counts).toMatchObject({ model: "negative-binomial", rankingStep: 1 });
  // Unless cells are compared, a density above 1 lets any spike on the commonest value win.
  const measured = await fit(column(normal({ mean: 20, sd: 0.8 }).draw(3000, 1).map(Math.round)));
  expect(measured.ranking.find(({ model }) => model === "normal").close).toBe(true);
  expect(measured.goodnessOfFit.verdict).toBe("fits");
  expect(measured.notes.map(({ code }) => code)).toContain("coarse-rounding");
});

test.each([
  ["up", Math.ceil],
  ["down", Math.floor],
])("a misfit that comes of rounding %s is explained, and no other is", async (way, round) => {
  const lives = weibull({ shape: 1.5, scale: 6 }).draw(3000, 1);
  const hints = async (values, model) =>
    (await fit(column(values), { settings: { model } })).notes.filter(({ code }) => code === "one-way-rounding");
  expect(await hints(lives.map(round), "weibull")).toMatchObject([
    { message: expect.stringContaining(`rounded ${way}`) },
  ]);
  expect(await hints(lives.map(round), "lognormal")).toEqual([]);
  expect(await hints(lives.map(Math.round), "weibull")).toEqual([]);
});

test("a quantile that the ordered values contradict is called doubtful", async () => {
  const csv = column([...Array(99).keys(), 999_999]);
  const codes = async (model) =>
    (await fit(csv, { quantiles: [0.5], settings: { model } })).notes.map(({ code }) => code);
  expect(await codes("histogram")).toContain("doubtful-quantile");
  expect(await codes("parzen")).not.toContain("doubtful-quantile");
});

test("the transforms of Parzen windows are given by name", async () => {
  const [a, b] = [1, 2].map((seed) => lognormal({ meanlog: 0, sdlog: 1.5 }).draw(200, seed));
  const csv = `a,b\n${Array.from(a, (value, row) => `${value},${b[row]}`).join("\n")}`;
  const { text } = await fit(csv, { columns: ["a", "b"], settings: { model: "parzen" } });
  expect(text).toContain("column transforms a log b log");
});

test("the beta wins only where its ends tell", async () => {
  const best = async (values) => (await fit(column(values), { diagnostics: false })).model;
  expect(await best(uniform({ min: 0, max: 1 }).draw(500, 1))).toBe("uniform");
  expect(await best(beta({ alpha: 1.5, beta: 1.5 }).draw(500, 1))).toBe("beta");
  expect(await best(gamma({ shape: 2, rate: 1e12 }).draw(1500, 1))).toBe("gamma");
});

test("values rounded to 0 do not rule out a family of positive values", async () => {
  const values = lognormal({ meanlog: 0, sdlog: 1 }).draw(3000, 1);
  const { model, params, notes, skipped, text } = await fit(column(values.map((x) => Math.round(5 * x) / 5)));
  expect(model).toBe("lognormal");
  expect(text).not.toContain("does not fit");
  expect(Math.abs(params.sdlog - 1)).toBeLessThan(0.05);
  expect(notes.map(({ code }) => code)).toContain("rounded-ends");
  expect(skipped.map(({ model }) => model)).not.toContain("lognormal");
});

test.each(["lognormal", "gamma", "weibull"])(
  "%s fits rounded zeros alike when ranked and when named",
  async (model) => {
    const csv = column(
      gamma({ shape: 1.3, rate: 1 })
        .draw(1000, 1)
        .map((x) => Math.round(5 * x) / 5),
    );
    const [{ ranking }, named] = [await fit(csv), await fit(csv, { settings: { model } })];
    expect(named.params).toEqual(ranking.find((entry) => entry.model === model).params);
    expect(named.goodnessOfFit.method).toBe("rounded");
    expect(named.text).toContain("fitted as rounded");
    expect(named.text).not.toContain("censored");
    await expect(fit(`${csv}-0.2\n`, { settings: { model } })).rejects.toThrow("needs values above 0");
  },
);

test("lifetimes that were rounded up fit their family, with a note on the estimates", async () => {
  const rows = [...skewed.draw(3000, 1)].map((x) => (x > 12 ? "12,1" : `${Math.ceil(x)},0`));
  const job = { censored: "running", settings: { model: "gamma" } };
  const { goodnessOfFit, text } = await fit(`x,running\n${rows.join("\n")}\n`, job);
  expect(goodnessOfFit.verdict).toBe("fits");
  expect(text).toContain("If they were rounded up or down");
});

test("one value chooses no family for a Bayesian fit", async () => {
  await expect(fit("x\n3\n", { settings: { method: "bayes" } })).rejects.toThrow(
    "name a --model and give it a --prior",
  );
});

test("it says so when even the best model does not fit", async () => {
  const heaped = skewed.draw(600, 1).map((x, row) => (row % 3 === 0 ? 5 : x));
  expect((await fit(column(heaped))).text).toContain("Even this best model does not fit");
});

test("a large sample gives the same fit whether it is ranked or named", async () => {
  const csv = column(skewed.draw(30_000, 2));
  const [ranked, named] = [await fit(csv), await fit(csv, { settings: { model: "gamma" } })];
  expect(ranked.params.shape).toBeCloseTo(named.params.shape, 9);
  expect(ranked.ranking[0].bic).toBeCloseTo(named.bic, 5);
  const rival = await fit(csv, { settings: { model: "weibull" }, diagnostics: false });
  expect(Math.abs(ranked.ranking.find(({ model }) => model === "weibull").bic - rival.bic)).toBeLessThan(2);
  expect(rival.goodnessOfFit).toBeUndefined();
});

test("a streamed fit has the intervals of all its rows", async () => {
  const values = normal({ mean: 0, sd: 1 }).draw(150_000, 1);
  const { params, standardErrors, goodnessOfFit } = await fit(column(values.map((x) => x.toFixed(6))), {
    settings: { model: "normal" },
  });
  expect((standardErrors.mean * Math.sqrt(150_000)) / params.sd).toBeCloseTo(1, 4);
  expect(goodnessOfFit.subsample).toBe(100_000);
});

test("threads do not change a bootstrap", async () => {
  const job = [
    column(
      studentT({ df: 5, location: 0, scale: 1 })
        .draw(300, 1)
        .map((x) => x + Math.sign(x)),
    ),
    { settings: { model: "mixture", components: 2, seed: 5 } },
  ];
  const alone = await fit(...job);
  const run = vi.fn(async (task, input) => task.run(structuredClone(input)));
  let clock = 0;
  const slow = vi.spyOn(Date, "now").mockImplementation(() => 1000 * clock++);
  const shared = await fit(...job, { size: 3, run }).finally(() => slow.mockRestore());
  expect(run).toHaveBeenCalled();
  expect(shared.goodnessOfFit).toEqual(alone.goodnessOfFit);
});

test("options narrow the default to the models that take them", async () => {
  const csv = column(skewed.draw(200, 1));
  const fixed = await fit(csv, { settings: { fix: { shape: 2.5 } } });
  expect(fixed.ranking.map(({ model }) => model).sort()).toEqual(["gamma", "pareto", "weibull"]);
  expect(Object.keys(fixed.intervals)).toEqual(["rate"]);
  expect(await fit(csv, { settings: { method: "bayes" } })).toMatchObject({
    title: (await fit(csv)).title,
    logEvidence: expect.any(Number),
  });
  await expect(fit(csv, { settings: { fix: { width: 1 } } })).rejects.toThrow("no model takes width");
  await expect(fit(csv, { settings: { bins: 5 } })).rejects.toThrow("--bins needs --model");
  await expect(fit(column([4, 4, 4]))).rejects.toThrow("no spread");
});

test("mixtures, categories, several columns and censored rows read well", async () => {
  const waiting = await fit(example("faithful.csv"), { columns: ["waiting"], quantiles: [0.5] });
  expect(waiting.text).toMatch(/is a mixture of 2 (log)?normals\..*component weight/);
  expect(waiting.quantiles[0]).toMatchObject({ observed: 76, interval: [73, 77] });
  expect((await fit(example("faithful.csv"), { columns: ["eruptions", "waiting"] })).text).toContain(
    "mean eruptions mean waiting",
  );
  expect((await fit(example("penguins.csv"), { columns: ["sex"] })).text).toMatch(
    /is categorical\..* male 50\.5% 45\.1% to 55\.8%/,
  );
  const lives = [...skewed.draw(80, 1)].map((x) => `${Math.min(x, 10)},${x > 10}`);
  const censored = await fit(`x,open\n${lives.join("\n")}`, { censored: "open" });
  expect(censored.text).toMatch(/of them censored.*Kaplan-Meier.*Share at or below/);
});
