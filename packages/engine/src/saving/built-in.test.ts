import { bayesClassifier, histogram, mixture, mixtureOf, nearestNeighbors, normal } from "@densitas/core";
import { expect, test } from "vitest";
import { loadModel, saveModel } from "./model-file.ts";

const noise = (seed) => normal({ mean: 10, sd: 1 }).draw(120, seed);
const values = noise(1).map((x, row) => x + 6 * (row % 2));
const rows = [...noise(2)].map((y, row) => [values[row], Math.round(y), 3]);
const holed = rows.map((row, at) => (at % 7 === 0 ? row.with(at % 2, null) : row));
const labels = rows.map((_, row) => (row % 3 === 0 ? "a" : "b"));
const ESTIMATORS = { mixture: mixture({ components: 2 }), histogram: histogram(), knn: nearestNeighbors() };

test.each(Object.entries(ESTIMATORS))("%s reloads to identical numbers", (_, estimator) => {
  const weights = rows.map((_, row) => 0.1 + (row % 4));
  for (const [data, at] of [
    [values, values],
    [rows, holed],
  ]) {
    const { model } = estimator.fit(data, { weights });
    expect(loadModel(saveModel(model)).logDensities(at)).toEqual(model.logDensities(at));
  }
  const { model } = bayesClassifier(estimator).fit(holed, labels, { weights });
  expect(loadModel(saveModel(model)).posteriors(holed)).toEqual(model.posteriors(holed));
});

test("a mixture of any densities reloads, through a transform too", () => {
  const model = mixtureOf([mixture({ scale: "log" }).fit(values).model, normal({ mean: 0, sd: 9 })], [3, 1]);
  expect(loadModel(saveModel(model)).logDensities(values)).toEqual(model.logDensities(values));
});

test.each([
  ["mixture", ({ params }) => params.weights.pop()],
  ["mixture", ({ params }) => params.covariances.pop()],
  ["histogram", ({ params }) => params.cells[0].fill(99)],
  ["histogram", ({ params }) => params.cells.fill(params.cells[0])],
  ["histogram", ({ params }) => params.edges[0].reverse()],
  ["knn", (saved) => saved.columns[1].pop()],
  ["knn", (saved) => saved.columns.splice(0)],
  ["knn", (saved) => Object.assign(saved, { k: 1e6 })],
])("a damaged %s is refused (%#)", (name, damage) => {
  const file = JSON.parse(saveModel(ESTIMATORS[name].fit(rows).model));
  damage(file.density);
  expect(() => loadModel(file)).toThrow(/damaged/);
});

test.each([
  ["histogram", (saved) => saved.classes.splice(0)],
  ["histogram", (saved) => saved.classes[0].counts.pop()],
  ["knn", (saved) => saved.codes.pop()],
  ["knn", (saved) => saved.codes.fill(1e9, 0, 1)],
])("damaged %s classes are refused (%#)", (name, damage) => {
  const file = JSON.parse(
    saveModel(
      bayesClassifier(ESTIMATORS[name]).fit(
        rows.map((row) => row.slice(0, 2)),
        labels,
      ).model,
    ),
  );
  damage(file.classifier.model);
  expect(() => loadModel(file)).toThrow(/damaged/);
});
