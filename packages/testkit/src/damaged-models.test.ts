// A damaged or hostile model file gives a coded error or sound numbers: never a crash, a hang or NaN.
import { defineDensity, pointScorer } from "@densitas/core";
import { loadModel, saveModel } from "@densitas/engine";
import { isFault } from "@densitas/schemas";
import { expect, test } from "vitest";
import { answers, fixtureNames, readJson, updated } from "../fixtures/jobs.mjs";

/** The places in a value. Of the items of a list, the first stands for all. */
function places(value, path = []) {
  if (value === null || typeof value !== "object") return [path];
  const keys = Array.isArray(value) ? Object.keys(value).slice(0, 1) : Object.keys(value);
  return [...(path.length > 0 ? [path] : []), ...keys.flatMap((key) => places(value[key], [...path, key]))];
}

function replacements(value) {
  if (typeof value === "number") return { negative: -1, zero: 0, huge: 1e308, large: 1e9, null: null };
  if (typeof value === "string") return { other: "__proto__" };
  if (typeof value === "boolean") return { other: !value };
  if (Array.isArray(value)) return { empty: [], short: value.slice(1), long: [...value, value[0] ?? 7] };
  return { absent: undefined, stray: { ...value, stray: 1 } };
}

/** Each damaged copy, under the name of its place and of its damage. */
function damages(content) {
  return places(content).flatMap((path) => {
    const holder = (root) => path.slice(0, -1).reduce((inner, key) => inner[key], root);
    const value = holder(content)[path.at(-1)];
    return Object.entries(replacements(value))
      .filter(([, other]) => JSON.stringify(other) !== JSON.stringify(value))
      .map(([how, other]) => ({
        name: `${path.join(".")} ${how}`,
        make() {
          const copy = structuredClone(content);
          holder(copy)[path.at(-1)] = other;
          return copy;
        },
      }));
  });
}

/** Damage that no reading could make sense of, so that it must be refused. */
const SENSELESS = [
  / stray$/,
  /(weights?|counts|priors|probabilities|sds|share|units|codes|\.k)(\.0)? negative$/,
  /(weights|counts|priors|probabilities|means?|sds|edges|codes|centres|variables|summaries|scatter) (empty|short|long)$/,
  /(codes\.0|dimension|classCount) large$/,
];

async function use(content, name) {
  const model = loadModel(content);
  if (name.startsWith("training")) {
    if (content.training?.summary ?? content.training?.summaries) loadModel(await updated(content));
    return [];
  }
  if (model.type === "classifier") return (await answers(content)).posteriors;
  const drawn = model.draw?.(3) ?? [];
  const points = [0.5, 1, 3].map((x) => new Array(model.dimension).fill(x));
  return [...model.logDensities(points), ...(drawn.columns?.[0] ?? drawn), model.cdf?.(1)];
}

test.each(fixtureNames())("damage at every place of %s", async (fixture) => {
  const faults = [];
  for (const { name, make } of damages(readJson(`models/${fixture}.json`))) {
    try {
      if ((await use(make(), name)).some(Number.isNaN)) faults.push(`${name} gives NaN`);
      if (SENSELESS.some((pattern) => pattern.test(name))) faults.push(`${name} is accepted`);
    } catch (error) {
      if (!isFault(error)) faults.push(`${name} gives ${error}`);
    }
  }
  expect(faults).toEqual([]);
});

const many = (item, count = 50_000) => new Array(count).fill(item);
const nested = (wrap, core) => many(0).reduce(wrap, core);
const unit = { kind: "normal", params: { mean: 0, sd: 1 } };
const head = { format: "densitas-model", formatVersion: 1, type: "density" };

test.each([
  [
    "models nested without end",
    () => ({ density: nested((base) => ({ kind: "transformed", transform: "log", base }), unit) }),
  ],
  [
    "statistics nested without end",
    () => {
      const summary = nested((inner) => ({ kind: "parts", parts: [{ name: "", summary: inner }] }), {
        kind: "parts",
        parts: [],
      });
      return { density: unit, training: { settings: {}, n: 1, summary } };
    },
  ],
  ["a wide product", () => ({ density: { kind: "product", factors: many(unit) } })],
  [
    "wide windows",
    () => ({ density: { kind: "parzen", params: { bandwidth: 1, kernel: "gaussian" }, columns: many([0]) } }),
  ],
  ["wide neighbours", () => ({ density: { kind: "knn", k: 1, units: many(1), columns: many([0, 1]) } })],
  [
    "a wide histogram",
    () => ({ density: { kind: "histogram", params: { edges: many([0, 1]), cells: [many(0)], counts: [1] } } }),
  ],
  [
    "a wide mean",
    () => ({ density: { kind: "multivariate-normal", params: { mean: many(0), covariance: many([]) }, ignored: [] } }),
  ],
])("a file with %s is refused", (_, make) => {
  expect(() => loadModel({ ...head, ...make() })).toThrow(expect.objectContaining({ code: "invalid-model" }));
});

test("a number that JSON would lose is refused when it is saved, not when it is needed", () => {
  const model = defineDensity({
    kind: "open",
    dimension: 1,
    params: { end: Infinity },
    scorer: pointScorer(1, () => 0),
  });
  expect(() => saveModel(model)).toThrow(/not finite/);
});
