import { randomNormal } from "d3-random";
import { describe, expect, test } from "vitest";
import { classifier } from "../classify/classifier.ts";
import { autoClassifier, evaluate, lda, naiveBayes, qda, randomSource } from "../index.ts";
import { range } from "../numeric/arrays.ts";
import { blendOf } from "./blend.ts";

/** Rows from `make(class, noise, random)`, with the classes in turn unless `classOf` says otherwise. */
function drawn(size, classCount, make, seed = 1, classOf = (row) => row % classCount) {
  const random = randomSource(seed);
  const noise = randomNormal.source(random)();
  const labels = range(size).map(classOf);
  return { rows: labels.map((label) => make(label, noise, random)), labels };
}

const correlated = (label, noise) => {
  const shared = noise();
  return [label + shared, shared + (0.5 + label) * noise(), noise() - label];
};
const clusters = (label, noise, random) => {
  const angle = (Math.PI * (2 * Math.floor(3 * random()) + label)) / 3;
  return [4 * Math.cos(angle) + noise(), 4 * Math.sin(angle) + noise()];
};
const fit = ({ rows, labels }, options) => autoClassifier().fit(rows, labels, options).model;
const gap = (a, b) => Math.max(...a.flatMap((column, at) => [...column].map((p, row) => Math.abs(p - b[at][row]))));

describe("held-out log-loss, over that of the best plain model", () => {
  test.each([
    ["normal classes", 1.05, correlated],
    ["one covariance", 1.05, (label, noise) => range(6).map((at) => noise() + (label * at) / 5)],
    ["skewed columns", 0.85, (label, noise) => correlated(label, noise).map(Math.exp)],
    ["classes of several clusters", 0.3, clusters],
    ["noisy columns", 0.95, (label, noise) => [...correlated(label, noise), ...range(30).map(() => noise())]],
    ["missing cells", 1.05, (label, noise, random) => correlated(label, noise).map((x) => (random() < 0.25 ? NaN : x))],
    ["a rare class", 1.08, correlated, (row) => Number(row % 15 === 0)],
  ])("%s: at most %f", (_, most, make, classOf) => {
    const [training, held] = [drawn(400, 2, make, 1, classOf), drawn(4000, 2, make, 2, classOf)];
    const [own, ...plain] = [autoClassifier(), lda(), qda(), naiveBayes()].map(
      (estimator) => evaluate(estimator.fit(training.rows, training.labels).model, held.rows, held.labels).logLoss,
    );
    expect(own / Math.min(...plain)).toBeLessThan(most);
  });
});

test("labels that are noise get little confidence, however many columns could be picked", () => {
  const make = (_, noise) => range(100).map(() => noise());
  const held = drawn(500, 2, make, 2);
  expect(evaluate(fit(drawn(40, 2, make)), held.rows, held.labels).logLoss).toBeLessThan(0.9);
});

test("thirty classes", () => {
  const make = (label, noise) => [6 * (label % 6) + noise(), 6 * Math.floor(label / 6) + noise()];
  const held = drawn(900, 30, make, 2);
  expect(evaluate(fit(drawn(300, 30, make)), held.rows, held.labels).accuracy).toBeGreaterThan(0.98);
});

describe("on classes of several clusters", () => {
  const data = drawn(240, 2, (...given) => clusters(...given).map((x) => Math.round(10 * x)));
  const model = fit(data);
  const posteriors = model.posteriors(data.rows);

  test("units and offsets change nothing", () => {
    const rows = data.rows.map(([x, y]) => [1e-9 * x, 1e7 + 3.3 * y]);
    expect(gap(fit({ ...data, rows }).posteriors(rows), posteriors)).toBeLessThan(1e-5);
  });

  test("a seed repeats, and another gives another model", () => {
    expect(fit(data).toJSON()).toEqual(model.toJSON());
    expect(autoClassifier({ seed: 2 }).fit(data.rows, data.labels).model.toJSON()).not.toEqual(model.toJSON());
  });

  test("a weight of 2 equals a repeated row", () => {
    const twice = {
      rows: [...data.rows, ...data.rows.slice(0, 50)],
      labels: [...data.labels, ...data.labels.slice(0, 50)],
    };
    const weights = data.rows.map((_, row) => (row < 50 ? 2 : 1));
    expect(fit(data, { weights }).posteriors(data.rows)).toEqual(fit(twice).posteriors(data.rows));
  });

  test("the saved form reloads exactly, and no part is smaller than four rows", () => {
    const saved = JSON.parse(JSON.stringify(model.model));
    expect(classifier({ ...model, model: blendOf(saved) }).posteriors(data.rows)).toEqual(posteriors);
    const parts = saved.layouts.flatMap(({ classes }) => classes.flat());
    expect(parts.length).toBeGreaterThan(2 * saved.layouts.length);
    expect(Math.min(...parts.map(({ weight }) => weight))).toBeGreaterThan(3.5);
  });

  test("a missing cell gives what the marginal model gives", () => {
    const marginal = classifier({ classes: model.classes, priors: model.priors, model: model.model.marginal([1]) });
    const lacking = model.posteriors(data.rows.map(([, y]) => [NaN, y]));
    expect(gap(lacking, marginal.posteriors(data.rows.map(([, y]) => y)))).toBeLessThan(1e-9);
    expect(model.posteriors([[NaN, NaN]])[0][0]).toBeCloseTo(0.5, 12);
  });

  test("rows at any distance have posteriors", () => {
    const [first, second] = model.posteriors([
      [1e300, -1e300],
      [-1e20, 0],
    ]);
    expect([first[0] + second[0], first[1] + second[1]]).toEqual([expect.closeTo(1, 12), expect.closeTo(1, 12)]);
  });
});

test("copies of the whole table add no confidence", () => {
  const data = drawn(60, 2, correlated);
  const copied = fit(data, { weights: data.rows.map(() => 8) });
  expect(gap(copied.posteriors(data.rows), fit(data).posteriors(data.rows))).toBeLessThan(1e-9);
});

test("a categorical column counts once, however often it is repeated", () => {
  const { rows, labels } = drawn(2000, 2, (label, _, random) => (random() < 0.8 ? label : 1 - label));
  const variables = range(6).map((at) => ({ name: `c${at}`, categories: ["no", "yes"] }));
  const table = (cells) => ({ columns: variables.map(() => Float64Array.from(cells)), size: cells.length, variables });
  const [, [posterior]] = fit({ rows: table(rows), labels }).posteriors(table([1]));
  expect(posterior).toBeCloseTo(0.8, 1);
});

test("constant and redundant columns do no harm", () => {
  const [data, held] = [drawn(200, 2, correlated), drawn(2000, 2, correlated, 2)];
  const padded = (rows) => rows.map((row) => [7, ...row, row[0] + row[1], row[2]]);
  const { model, notes } = autoClassifier().fit(padded(data.rows), data.labels);
  expect(notes.map(({ code }) => code)).toEqual(["constant-column"]);
  const plain = evaluate(fit(data), held.rows, held.labels).logLoss;
  expect(evaluate(model, padded(held.rows), held.labels).logLoss).toBeLessThan(1.1 * plain);
});

test("classes of one row are fitted, with a note and without certainty", () => {
  const { model, notes } = autoClassifier().fit([1, 2], ["a", "b"]);
  const [[near, between]] = model.posteriors([1, 1.5]);
  expect(near).toBeGreaterThan(0.5);
  expect(near).toBeLessThan(0.9);
  expect(between).toBeCloseTo(0.5, 9);
  expect(notes.map(({ code }) => code)).toEqual(["one-row-class"]);
});
