import { runJob } from "@densitas/engine";
import { expect, test } from "vitest";
import { contextOver, example } from "../test/setting.ts";

async function fitAndScore(columns, settings) {
  const files = { "old.csv": example("faithful.csv"), "new.csv": "eruptions,waiting\n3,70\n4.3,80\n,80\n" };
  const results = {};
  const context = contextOver(files, {
    emit({ fields }) {
      for (const { key, columns } of fields.slice(1)) results[key] = [...columns[0].cells];
    },
  });
  const fitted = await runJob({ command: "fit", data: "old.csv", columns, settings, diagnostics: false }, context);
  files["model.json"] = JSON.stringify(fitted.model);
  const { report } = await runJob({ command: "score", model: "model.json", data: "new.csv" }, context);
  return { fit: fitted.report, results, codes: report.notes.map(({ code }) => code) };
}

test("two modes win a mixture, whose valley is rare at an ordinary percentile", async () => {
  const { fit, results } = await fitAndScore(["eruptions"], {});
  expect(fit.model).toBe("mixture");
  expect(results.rarity[0]).toBeLessThan(0.01);
  expect(results.cdf[0]).toBeCloseTo(97 / 272, 2);
  expect([results.logDensity[2], results.rarity[2], results.cdf[2]]).toEqual([Number.NaN, Number.NaN, Number.NaN]);
});

test("two columns get scikit-learn's mixture, and a rarity that says it is simulated", async () => {
  const { fit, results, codes } = await fitAndScore(["eruptions", "waiting"], {});
  expect(fit.logLikelihood).toBeCloseTo(-1130.26396, 4);
  expect([Object.keys(results), codes]).toEqual([["logDensity", "rarity"], ["simulated-rarity"]]);
  expect(results.rarity.map((value) => value > 0.9)).toEqual([false, true, true]);
});

test("neighbours give a log density alone, and say why", async () => {
  const { results, codes } = await fitAndScore(["eruptions"], { model: "knn" });
  expect(results.logDensity[0]).toBeCloseTo(-2.958964549361777, 10);
  expect([Object.keys(results), codes]).toEqual([["logDensity"], ["no-rarity"]]);
});
