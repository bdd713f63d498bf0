// Each law fails on an estimator that breaks it.
import { mle, normal, poisson, qda } from "@densitas/core";
import { expect, test } from "vitest";
import { classifierLaws, densityLaws } from "./index.ts";

const data = normal({ mean: 3, sd: 2 }).draw(90, 1);
const labels = Array.from(data, (_, row) => row % 2);
const sound = mle(normal);

const broken = (laws) =>
  laws
    .filter(({ check }) => {
      try {
        check();
        return false;
      } catch {
        return true;
      }
    })
    .map(({ name }) => name);
const withFit = (fit) => ({ ...sound, sufficient: undefined, fit });
const withModel = (change, base = sound) =>
  withFit((rows, options) => {
    const { model } = base.fit(rows, options);
    return { model: { ...model, ...change(model) }, notes: [] };
  });
const scaled = (factor) => (model) => ({
  logDensities: (rows) => model.logDensities(rows).map((log) => log + Math.log(factor)),
});
let calls = 0;

test("a sound estimator breaks none of the eight", () => {
  for (const laws of [densityLaws(sound, { data }), classifierLaws(qda(), { data, labels })])
    expect([laws.length, broken(laws)]).toEqual([8, []]);
});

test.each([
  ["mass one", "a constant that is 0.3% off", withModel(scaled(1.003))],
  ["weights equal repeats", "ignored weights", withFit((rows) => sound.fit(rows))],
  ["units do not matter", "an absolute floor", withModel(({ params }) => normal({ ...params, sd: params.sd + 1e-9 }))],
  [
    "merge equals batch",
    "statistics that leave out rows",
    {
      ...sound,
      sufficient: {
        ...sound.sufficient,
        summarize: (rows) =>
          sound.sufficient.summarize({ columns: [rows.columns[0].subarray(-50)], size: Math.min(50, rows.size) }),
      },
    },
  ],
  [
    "save and load are exact",
    "lost digits",
    withModel(({ kind, params }) => ({
      toJSON: () => ({ kind, params: { ...params, sd: Number(params.sd.toPrecision(12)) } }),
    })),
  ],
  ["a seed repeats", "a seed that moves on", withModel((model) => ({ draw: (count) => model.draw(count, ++calls) }))],
  ["a seed repeats", "an ignored seed", withModel((model) => ({ draw: (count) => model.draw(count, 1) }))],
  [
    "a seed repeats",
    "a fit that varies",
    withModel(({ params }) => normal({ ...params, mean: params.mean + 1e-9 * ++calls })),
  ],
  [
    "input is not changed",
    "sorting in place",
    withFit(({ columns }, options) => sound.fit(columns[0].sort(), options)),
  ],
  ["bad data gives coded errors", "accepting anything", withFit(() => sound.fit(data))],
  [
    "bad data gives coded errors",
    "a plain error",
    withFit((rows, options) => (rows.columns[0].length === 1 ? rows.columns[1].length : sound.fit(rows, options))),
  ],
])("%s catches %s", (name, _, estimator) => {
  expect(broken(densityLaws(estimator, { data }))).toContain(name);
});

test("mass one catches probabilities and posteriors that do not add up", () => {
  const counts = { data: poisson({ rate: 3 }).draw(90, 1), units: "none" };
  expect(broken(densityLaws(withModel(scaled(0.9999), mle(poisson)), counts))).toContain("mass one");
  const fit = (...given) => {
    const { model } = qda().fit(...given);
    return { model: { ...model, posteriors: (rows) => model.posteriors(rows).map((own) => own.map((p) => p + 1e-9)) } };
  };
  expect(broken(classifierLaws({ fit }, { data, labels }))).toContain("mass one");
});
