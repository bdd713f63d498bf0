import { readFileSync } from "node:fs";
import { builtInCatalog, runJob } from "@densitas/engine";
import { bytesSource, openTable, readJson } from "@densitas/io";
import { isFault } from "@densitas/schemas";
import fc from "fast-check";
import { expect, test } from "vitest";

const penguins = readFileSync(new URL("../../../../examples/penguins.csv", import.meta.url), "utf8").split("\n");
const data = bytesSource(
  "penguins.csv",
  Buffer.from(penguins.filter((_, row) => row % 4 === 0 && row !== 4 && row !== 272).join("\n")),
);
const catalog = builtInCatalog();

function run(job, model = "") {
  return runJob(job, {
    catalog,
    openTable: (_, options) => openTable(data, options),
    readJson: (name) => readJson(bytesSource(name, Buffer.from(model))),
    emit: async () => {},
  });
}

/** Replaces one token of the text, so that most damage passes the JSON parser and reaches the loaders. */
function damage(text, place, replacement) {
  const tokens = [...text.matchAll(/"[^"]*"|[-\d.e+]+|\[[^[\]{}]*\]/g)];
  const { index, 0: token } = tokens[place % tokens.length];
  return text.slice(0, index) + replacement + text.slice(index + token.length);
}

const replacements = fc.constantFrom(
  "",
  "null",
  "0",
  "-1",
  "0.5",
  "1e308",
  "1e999",
  '"x"',
  '"__proto__"',
  "[]",
  "[1]",
  "{}",
);
const features = ["bill_len", "bill_dep"];

test.each([
  [{ command: "train", label: "species", features, settings: { model: "qda" } }, "predict"],
  [{ command: "train", label: "species", features, settings: { model: "naive-bayes" } }, "evaluate"],
  [{ command: "fit", columns: features, settings: { model: "multivariate-normal" } }, "score"],
  [{ command: "fit", columns: ["bill_len"], settings: { model: "normal" } }, "update"],
])("random damage to a model gives a result or a clear fault: %j, then %s", async (making, command) => {
  const text = JSON.stringify((await run({ ...making, data: "data" })).model);
  const job = { command, model: "model.json", data: "data" };
  await run(job, text);
  let refused = 0;
  const property = fc.asyncProperty(fc.nat(10_000), replacements, async (place, replacement) => {
    await run(job, damage(text, place, replacement)).catch((error) => {
      if (!isFault(error)) throw error;
      refused++;
    });
  });
  await fc.assert(property, { numRuns: 150 });
  expect(refused).toBeGreaterThan(75);
});
