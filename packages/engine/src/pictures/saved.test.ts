import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadModel } from "../saving/model-file.ts";
import { densityGallery } from "./saved.ts";

const folder = new URL("../../../testkit/fixtures/models/", import.meta.url);
const densities = readdirSync(folder)
  .map((name) => [name, loadModel(readFileSync(new URL(name, folder), "utf8"))])
  .filter(([, model]) => model.type === "density");

test.each(densities)("the picture of %s shows where its mass lies", (_, model) => {
  const [chart] = densityGallery(model).draw();
  if (chart.kind === "balance") {
    expect(chart.items.reduce((total, { value }) => total + value, 0)).toBeCloseTo(1, 12);
  } else if (model.dimension === 1) {
    const [low, high] = chart.x.domain;
    expect(model.cdf(high) - model.cdf(low)).toBeGreaterThan(0.9);
  } else {
    expect([chart.x.label, chart.y.label]).toEqual(model.variables.map(({ name }) => name));
    expect(chart.layers[0].levels.length).toBeGreaterThan(2);
  }
});
