import { builtInCatalog, modelsFor, runJob } from "@densitas/engine";
import { chartFile } from "@densitas/plot";
import { expect, test } from "vitest";
import { contextOver } from "../test/setting.ts";
import { pictureFiles } from "./pictures.ts";

const even = (row, step = 0.618034) => ((row + 0.5) * step) % 1;
/** Near enough to standard normal, and the same on every run. */
const bell = (row) => 2 * (even(row) + even(row, 0.414214) + even(row, 0.732051) - 1.5);
const column = (cell, size = 200) => Array.from({ length: size }, (_, row) => cell(row));

async function outcomeOf(job, columns) {
  const names = Object.keys(columns);
  const text = [names, ...columns[names[0]].map((_, row) => names.map((name) => columns[name][row]))].join("\n");
  return runJob({ data: "data.csv", ...job }, contextOver({ "data.csv": text }));
}

async function chartsOf(job, columns) {
  const { gallery } = await outcomeOf(job, columns);
  return Object.fromEntries(gallery.draw().map((chart) => [chart.id, chart]));
}

const fitCharts = (x, settings, job = {}, more = {}) =>
  chartsOf({ command: "fit", columns: ["x"], diagnostics: false, settings, ...job }, { x, ...more });

function areaUnder({ x, y }, scale = (value) => value) {
  return x.slice(1).reduce((area, next, at) => area + ((scale(next) - scale(x[at])) * (y[at] + y[at + 1])) / 2, 0);
}

function areaOfBars({ left, right, y }, scale = (value) => value) {
  return y.reduce((area, height, at) => area + height * (scale(right[at]) - scale(left[at])), 0);
}

function expectDrawn(charts, what) {
  expect(Object.keys(charts).length, what).toBeGreaterThan(0);
  for (const chart of Object.values(charts)) {
    for (const { domain } of chart.kind === "layers" ? [chart.x, chart.y] : [])
      expect(domain[0] < domain[1] && domain.every(Number.isFinite), `${what} ${chart.id} ${domain}`).toBe(true);
    expect(/NaN|Infinity|undefined/.test(chartFile(chart)), `${what} ${chart.id}`).toBe(false);
  }
}

test.each([
  ["linear", column((row) => 5 + bell(row)), "normal", undefined],
  ["log", column((row) => Math.exp(2 * bell(row))), "lognormal", Math.log10],
])("on a %s axis, the bars and the curve each hold all the probability", async (format, x, model, scale) => {
  const { density } = await fitCharts(x, { model });
  expect(density.x.format ?? "linear").toBe(format);
  expect(areaOfBars(density.layers[0], scale)).toBeCloseTo(1, 6);
  expect(areaUnder(density.layers[1], scale)).toBeCloseTo(1, 1);
});

test("a thin ridge of likelihood is drawn over the ratio of the parameters, which for a gamma is 1 / mean", async () => {
  const x = column((row) => 200 + 10 * bell(row));
  const { likelihood } = await fitCharts(x, { model: "gamma" });
  const [{ grid, levels }, maximum] = likelihood.layers;
  expect([likelihood.y.label, maximum.y[0]]).toEqual(["rate / shape", expect.closeTo(1 / 200, 4)]);
  expect(grid.values.filter((value) => value > levels[0]).length / grid.values.length).toBeGreaterThan(0.2);
  expect((await fitCharts(x, { model: "normal" })).likelihood.y.label).toBe("sd");
});

test("contours are over columns that the model uses", async () => {
  const table = {
    c: column(bell),
    f: column((row) => 32 + 1.8 * bell(row)),
    other: column((row) => even(row, 0.3183)),
  };
  const contours = async (columns) =>
    (await chartsOf({ command: "fit", columns, settings: { model: "multivariate-normal" } }, table)).contours;
  expect((await contours(["c", "f", "other"])).y.label).toBe("other");
  expect((await contours(["c", "f"])).layers.map(({ kind }) => kind)).toEqual(["points"]);
});

test.each(["auto", "lognormal"])("each class density of %s holds all its probability on a log axis", async (model) => {
  const table = { x: column((row) => Math.exp(2 * bell(row) + (row % 2))), kind: column((row) => "ab"[row % 2]) };
  const { classes } = await chartsOf({ command: "train", label: "kind", folds: 0, settings: { model } }, table);
  expect(classes.x.format).toBe("log");
  expect(classes.layers.map((layer) => areaUnder(layer, Math.log10))).toEqual([
    expect.closeTo(1, 1),
    expect.closeTo(1, 1),
  ]);
});

test("the likelihood of an exponential rate falls as n (log r − r + 1)", async () => {
  const { likelihood } = await fitCharts([1, 2, 3, 6], { model: "exponential" });
  const { x, y } = likelihood.layers[0];
  expect(y).toEqual(x.map((rate) => expect.closeTo(4 * (Math.log(3 * rate) - 3 * rate + 1), 9)));
});

test("censored rows give the Kaplan-Meier curve first", async () => {
  const charts = await fitCharts([1, 2, 3, 4], { model: "exponential" }, { censored: "lost" }, { lost: [0, 1, 0, 1] });
  expect(Object.keys(charts)[0]).toBe("cdf");
  const { name, x, y } = charts.cdf.layers[0];
  expect(name).toBe("Kaplan-Meier");
  expect([2.5, 3.5].map((at) => y[x.findIndex((value) => value > at)])).toEqual(
    [0.25, 0.625].map((share) => expect.closeTo(share, 9)),
  );
});

test("the prior and the posterior of a probability are its beta densities", async () => {
  const charts = await fitCharts([1, 1, 0], { model: "bernoulli", method: "bayes", prior: { alpha: 1, beta: 1 } });
  const { x, y } = charts["posterior-p"].layers.find(({ name }) => name === "posterior");
  expect(y).toEqual(x.map((p) => expect.closeTo(p > 0 && p < 1 ? 12 * p * p * (1 - p) : 0, 9)));
});

test("the regions of two mirrored classes meet half way, whatever the third feature says", async () => {
  const mirrored = (cell, sign) => [...column(cell, 50), ...column((row) => sign * cell(row), 50)];
  const table = {
    x: mirrored((row) => 2 + bell(row), -1),
    y: mirrored((row) => even(row, 0.236068), 1),
    z: mirrored((row) => 1 + even(row, 0.645751), -1),
    kind: column((row) => (row < 50 ? "right" : "left"), 100),
  };
  // Each row comes with y and with −y, so that y says nothing.
  const both = Object.fromEntries(
    Object.entries(table).map(([name, cells]) => [
      name,
      [...cells, ...cells.map((cell) => (name === "y" ? -cell : cell))],
    ]),
  );
  const { gallery } = await outcomeOf({ command: "train", label: "kind", folds: 0, settings: { model: "lda" } }, both);
  const [{ layers }] = gallery.draw({ only: ["regions"], axes: ["x", "y"] });
  const { color } = layers.find(({ name }) => name === "right");
  const { width, values } = layers.find((layer) => layer.kind === "region" && layer.color === color).grid;
  expect(values).toEqual(values.map((_, cell) => Number(cell % width >= width / 2)));
});

test.each(["auto", "qda", "knn"])(
  "the regions of %s under new priors are those of training with them",
  async (model) => {
    const table = {
      x: column((row) => bell(row) + (row % 3)),
      y: column((row) => even(row, 0.236068) + (row % 3 === 1)),
      kind: column((row) => "abc"[row % 3]),
    };
    const job = { command: "train", label: "kind", folds: 0, settings: { model } };
    const rule = { reject: 0.61, classPriors: [0.7, 0.19, 0.11].map((prior, at) => ({ label: "abc"[at], prior })) };
    const regions = ({ gallery }) => JSON.stringify(gallery.draw({ only: ["regions"] }));
    const first = await outcomeOf(job, table);
    const [before, after] = [regions(first), regions(await first.redecide(rule))];
    expect(after === before).toBe(false);
    expect(after === regions(await outcomeOf({ ...job, ...rule }, table))).toBe(true);
  },
);

test.each(modelsFor(builtInCatalog(), "density"))(
  "$name draws as a density and in a classifier",
  async ({ name, family, classifier }) => {
    const counts = /poisson|geometric|binomial|categorical/.test(name);
    const cell = (row) =>
      name === "bernoulli"
        ? Number(even(row) < 0.3)
        : counts
          ? Math.floor(-4 * Math.log(even(row)))
          : 0.5 + bell(row) / 7;
    const [x, y] = [column(cell, 80), column((row) => cell(3 * row + 500), 80)];
    expectDrawn(await fitCharts(x, { model: name }), name);
    if (/^(normal|poisson|categorical|multi)/.test(name))
      expectDrawn(await fitCharts(x, { model: name, method: "bayes" }), `${name}, Bayes`);
    if (!family && !counts)
      expectDrawn(await fitCharts(x, { model: name }, { columns: ["x", "y"] }, { y }), `${name}, joint`);
    const job = { command: "train", label: "kind", settings: { model: name } };
    if (classifier)
      expectDrawn(await chartsOf(job, { x, y, kind: column((row) => "ab"[row % 2], 80) }), `${name}, classes`);
  },
);

test.each([
  ["tiny", column((row) => 1e-100 * (5 + bell(row)))],
  ["huge", column((row) => 1e100 * bell(row))],
  ["offset", column((row) => 1.7e9 + bell(row) / 100)],
  ["heavy-tailed", column((row) => Math.tan(Math.PI * (even(row) - 0.5)) ** 3)],
  ["spread over decades", column((row) => 10 ** (20 * bell(row)))],
  ["nearly constant", column((row) => (row === 0 ? 7.5 : 3.25))],
  ["two rows", [1.5, 2.75]],
  ["large counts", column((row) => Math.round(1e6 + 1e3 * bell(row)))],
])("%s data draws", async (what, x) => {
  for (const model of ["auto", "normal", "parzen", "histogram"])
    expectDrawn(await fitCharts(x, { model }), `${what}, ${model}`);
});

test("a picture that does not exist is refused with those that do", async () => {
  const { gallery } = await outcomeOf({ command: "fit", settings: { model: "normal" } }, { x: [1, 2, 4] });
  expect(() => pictureFiles(gallery, [], { plot: "x.svg", picture: "roc" })).toThrow(
    "try density, cdf, qq, likelihood",
  );
});
