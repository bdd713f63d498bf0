// A model file that was ever released opens in every later version, and gives the same numbers.
import { categorical, mle, multivariateNormal, qda } from "@densitas/core";
import { loadModel, saveModel } from "@densitas/engine";
import {
  indicesSchema,
  matrixSchema,
  modelFileSchema,
  savedSchema,
  summarySchema,
  vectorSchema,
} from "@densitas/schemas";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import * as z from "zod/mini";
import { answers, catalog, fixtureNames, readJson, run, updated } from "../fixtures/jobs.mjs";

/** Each kind stands under its name, and wherever a model may stand its `kind` picks the schema. */
function modelJsonSchema() {
  const metadata = z.registry();
  for (const { kind, schema } of catalog.loaders) metadata.add(schema, { id: kind });
  const shared = {
    model: savedSchema,
    summary: summarySchema,
    vector: vectorSchema,
    matrix: matrixSchema,
    indices: indicesSchema,
  };
  for (const [id, schema] of Object.entries(shared)) metadata.add(schema, { id });
  const convert = (schema) =>
    z.toJSONSchema(schema, { io: "input", metadata, override: ({ jsonSchema }) => delete jsonSchema.readOnly });
  const { $defs } = convert(z.tuple([modelFileSchema, ...catalog.loaders.map(({ schema }) => schema)]));
  const allOf = catalog.loaders.map(({ kind }) => ({
    if: { properties: { kind: { const: kind } } },
    // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
    then: { $ref: `#/$defs/${kind}` },
  }));
  return {
    title: "densitas model file",
    ...convert(modelFileSchema),
    $defs: { ...$defs, model: { ...$defs.model, allOf } },
  };
}

const jsonSchema = modelJsonSchema();
const conforms = new Ajv({ strictTuples: false, allowUnionTypes: true }).compile(jsonSchema);

/** JSON has no infinities, so both sides pass through it. */
function expectSame(actual, expected, tolerance) {
  const near = (_, value) =>
    typeof value === "number"
      ? expect.toSatisfy((own) => Math.abs(own - value) <= tolerance * Math.max(1, Math.abs(value)))
      : value;
  expect(JSON.parse(JSON.stringify(actual))).toEqual(JSON.parse(JSON.stringify(expected), near));
}

test("the published JSON Schema is current; vitest -u writes it anew", async () => {
  await expect(`${JSON.stringify(jsonSchema, null, 2)}\n`).toMatchFileSnapshot("../../../docs/model.schema.json");
});

test("the JSON Schema looks inside nested models, and lets the kinds of plugins pass", () => {
  const file = readJson("models/mixture-log.json");
  const withBase = (base) => conforms({ ...file, density: { ...file.density, base } });
  expect(["normal", "rayleigh"].map((kind) => withBase({ kind, params: { scale: 1 } }))).toEqual([false, true]);
});

test("every kind has a fixture; scripts/add-fixtures.mjs adds those that are missing", () => {
  const text = JSON.stringify(fixtureNames().map((name) => readJson(`models/${name}.json`)));
  expect(catalog.loaders.map(({ kind }) => kind).filter((kind) => !text.includes(`"kind":"${kind}"`))).toEqual([]);
});

describe.each(fixtureNames())("%s", (name) => {
  const [content, expected] = [readJson(`models/${name}.json`), readJson(`answers/${name}.json`)];

  test("conforms, gives the same numbers, and is saved again whole", async () => {
    expect(conforms(content) || conforms.errors).toBe(true);
    expectSame(await answers(content), expected.saved, 1e-9);
    expect(JSON.parse(saveModel(loadModel(content)))).toEqual(content);
  });

  test.runIf(expected.updated)("still updates", async () => {
    expectSame(await answers(await updated(content)), expected.updated, 1e-6);
  });
});

test("a model that the library fitted to records reads a table, or a record, by column name", async () => {
  const records = [1, 2, 4, 7, 8, 9].map((x, row) => ({ y: row % 4, x }));
  const saved = ({ model }) => JSON.parse(saveModel(model));
  const fit = mle(multivariateNormal).fit(records);
  const { numbers } = await run({ command: "score", model: "model", data: "later.csv" }, saved(fit));
  expect(numbers.logDensity[0]).toBe(fit.model.logDensity({ x: -2.247, y: -2.308 }));
  expect(fit.model.logDensity({ x: 5, y: 1 })).toBe(fit.model.logDensity([1, 5]));

  const classes = qda().fit(records, [0, 0, 0, 1, 1, 1]);
  expect((await answers(saved(classes))).posteriors[0]).toBe(classes.model.posteriors([[-2.308, -2.247]])[0][0]);

  const colours = mle(categorical).fit(["red", "red", "green", "blue"].map((colour) => ({ colour })));
  const drawn = await run({ command: "sample", model: "model", count: 40 }, saved(colours));
  expect(new Set(drawn.numbers.values)).toEqual(new Set(["red", "green", "blue"]));
});
