import { beta, lognormal, negativeBinomial, normal, pareto, uniform, weibull } from "@densitas/core";
import { runJob } from "@densitas/engine";
import { expect, test } from "vitest";
import { contextOver } from "../../test/setting.ts";

/** A sample without noise: the quantiles at even steps. */
const ideal = (law, count) => Array.from({ length: count }, (_, row) => law.quantile((row + 0.5) / count));
const table = (header, rows) => `${header}\n${rows.join("\n")}\n`;

async function fit(csv, job = {}) {
  return (await runJob({ command: "fit", data: "data.csv", columns: ["x"], ...job }, contextOver({ "data.csv": csv })))
    .report;
}

function expectInside([low, high], truth) {
  expect(low).toBeLessThan(truth);
  expect(high).toBeGreaterThan(truth);
}

test("heaps on both ends do not pass for a uniform, and even counts do", async () => {
  const verdict = async (counts) => {
    const csv = table(
      "x,w",
      counts.map((count, at) => `${at + 1},${count}`),
    );
    return (await fit(csv, { weights: "w", settings: { model: "uniform" } })).goodnessOfFit.verdict;
  };
  expect(await verdict([450, 200, 200, 450])).toBe("misfit");
  expect(await verdict([300, 310, 290, 305])).toBe("fits");
});

test("ratings heaped on the top do not pass for a Laplace", async () => {
  const csv = table("x,w", ["1,5", "2,11", "3,15", "4,33", "5,236"]);
  const { verdict, largestGap } = (await fit(csv, { weights: "w", settings: { model: "laplace" } })).goodnessOfFit;
  expect(verdict).toBe("misfit");
  expectInside([0.05, 0.2], largestGap);
});

test("censored lifetimes in whole days keep their family though some are 0", async () => {
  const law = weibull({ shape: 1.5, scale: 10 });
  const csv = table(
    "x,c",
    ideal(law, 1000).map((life) => (life > 20 ? "20,1" : `${Math.round(life)},0`)),
  );
  for (const model of ["auto", "weibull"]) {
    const report = await fit(csv, { censored: "c", quantiles: [0.01], settings: { model } });
    expect([report.model, report.goodnessOfFit.verdict]).toEqual(["weibull", "fits"]);
    expectInside(report.quantiles[0].interval, law.quantile(0.01));
  }
});

test("with many zeros among censored lifetimes, every family is judged on the same cells", async () => {
  const rows = [83, 304, 201, 124, 79, 53, 37, 26, 19].map((count, day) => `${day},0,${count}`);
  const { ranking } = await fit(table("x,c,n", [...rows, "8,1,74"]), {
    censored: "c",
    weights: "n",
    diagnostics: false,
  });
  expect(ranking[0].model).toBe("lognormal");
  // From scipy's fits to the same cells.
  expect(ranking.find(({ model }) => model === "exponential").behind).toBeCloseTo(55, -0.5);
});

test("whole numbers have an exact 0 only where a family of counts will do", async () => {
  const ranked = (law) => fit(table("x", ideal(law, 1000).map(Math.round)), { diagnostics: false });
  const counts = await ranked(negativeBinomial({ size: 2, mean: 3 }));
  expect([counts.model, counts.skipped.some(({ model }) => model === "weibull")]).toEqual(["negative-binomial", true]);
  expect((await ranked(weibull({ shape: 2, scale: 3 }))).model).toBe("weibull");
});

test("the ranking of censored, rounded lifetimes does not depend on their unit", async () => {
  const days = ideal(weibull({ shape: 1.5, scale: 10 }), 500).map((life) => Math.min(20, Math.round(life)));
  const behind = async (unit) => {
    const csv = table(
      "x,c",
      days.map((day) => `${unit * day},${Number(day === 20)}`),
    );
    return (await fit(csv, { censored: "c", diagnostics: false })).ranking.map((entry) => entry.behind);
  };
  expect(await behind(24)).toEqual((await behind(1)).map((gap) => expect.closeTo(gap, 3)));
});

test("shares rounded to 0 and 1 keep the beta, and a lone 1 does not", async () => {
  const shares = ideal(beta({ alpha: 0.5, beta: 0.7 }), 400).map((share) => share.toFixed(2));
  const { model, params } = await fit(table("x", shares), { diagnostics: false });
  expect([model, params]).toEqual(["beta", { alpha: expect.closeTo(0.5, 1), beta: expect.closeTo(0.7, 1) }]);
  await expect(fit(table("x", [0.2, 0.2, 0.5, 0.7, 1]), { settings: { model: "beta" } })).rejects.toMatchObject({
    code: "outside-support",
  });
});

test("both methods choose the same family for values rounded to hundreds", async () => {
  const csv = table(
    "x",
    ideal(lognormal({ meanlog: 6, sdlog: 1 }), 1000).map((x) => 100 * Math.round(x / 100)),
  );
  for (const method of ["mle", "bayes"])
    expect((await fit(csv, { diagnostics: false, settings: { model: "auto", method } })).model).toBe("lognormal");
});

test.each([
  [uniform({ min: 10.3, max: 20.3 }), { model: "uniform" }],
  [uniform({ min: 10.3, max: 20.3 }), { model: "uniform", method: "bayes" }],
  [uniform({ min: 0, max: 20.3 }), { model: "uniform", method: "bayes", fix: { min: 0 } }],
  [pareto({ scale: 10.3, shape: 3 }), { model: "pareto" }],
])("intervals allow for an end that rounding hides, case %#", async (law, settings) => {
  const csv = table("x", ideal(law, 600).map(Math.round));
  const { intervals, quantiles } = await fit(csv, { quantiles: [0.5], diagnostics: false, settings });
  expectInside(quantiles[0].interval, law.quantile(0.5));
  const end = settings.model === "pareto" ? "scale" : "max";
  expectInside(intervals[end], law.params[end]);
});

test("a heap of sentinels wins no mixture, and is named as the reason", async () => {
  const csv = table("x", [...ideal(normal({ mean: 20, sd: 3 }), 300), ...new Array(5).fill(-999)]);
  const { skipped } = await fit(csv, { diagnostics: false });
  expect(skipped).toContainEqual(
    expect.objectContaining({ model: "mixture", reason: expect.stringContaining("--missing") }),
  );
});

test("the data's own quantile is not given where it lies somewhere in a range", async () => {
  const csv = table("x,high,w", ["0,20,30", "20,50,40", "50,100,25", "100,,5"]);
  const job = { upper: "high", weights: "w", quantiles: [0.5], diagnostics: false, settings: { model: "gamma" } };
  const [median] = (await fit(csv, job)).quantiles;
  expectInside([20, 50], median.value);
  expect(median.observed).toBeUndefined();
});
