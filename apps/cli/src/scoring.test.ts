// `fit` and then `score`, from the text of a table to the columns of the result.
import { readFileSync } from "node:fs";
import { builtInCatalog, runJob } from "@densitas/engine";
import { bytesSource, openTable } from "@densitas/io";
import { expect, test } from "vitest";

const FILES = {
  faithful: readFileSync(new URL("../../../examples/faithful.csv", import.meta.url), "utf8"),
  new: "eruptions,waiting\n3,70\n4.3,80\n,80\n",
};

async function fitAndScore(columns, settings) {
  const results = {};
  const context = {
    catalog: builtInCatalog(),
    openTable: (name, options) =>
      openTable(bytesSource(`${name}.csv`, new TextEncoder().encode(FILES[name])), options, {}),
    emit({ fields }) {
      for (const { key, columns } of fields.slice(1)) results[key] = [...columns[0].cells];
    },
  };
  const fitted = await runJob({ command: "fit", data: "faithful", columns, settings, diagnostics: false }, context);
  const readJson = async () => JSON.parse(JSON.stringify(fitted.model));
  const { report } = await runJob({ command: "score", model: "model", data: "new" }, { ...context, readJson });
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
