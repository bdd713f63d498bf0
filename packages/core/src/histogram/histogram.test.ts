import fc from "fast-check";
import { expect, test } from "vitest";
import { bayesClassifier } from "../classify/bayes-classifier.ts";
import { toSample } from "../data/convert.ts";
import { normal } from "../families/normal.ts";
import { range, sum } from "../numeric/arrays.ts";
import { mergeSummaries } from "../summaries/summary.ts";
import { histogram } from "./histogram.ts";
import { interquartileRange } from "./quartiles.ts";

const standard = normal({ mean: 0, sd: 1 });
const binOf = (edges, x) =>
  Math.min(
    edges.length - 2,
    edges.findLastIndex((edge) => edge <= x),
  );

test("decimal values on decimal edges fall in the bin that they open", () => {
  const values = range(70).map((at) => Number((at / 100 - 0.35).toFixed(2)));
  const { edges, counts } = histogram({ bins: 70, range: [-0.35, 0.35] }).fit(values).model.params;
  expect(edges).toEqual([...values, 0.35]);
  expect(counts).toEqual(values.map(() => 1));
});

test("counts and densities are those of a plain search of the edges", () => {
  const cases = fc.tuple(
    fc.integer({ min: 1, max: 4 }),
    fc.constantFrom(1, 3, 40, [-9, -1, -0.9, 0, 2, 9]),
    fc.nat(999),
  );
  const property = fc.property(cases, ([width, bins, seed]) => {
    const columns = range(width).map((at) => standard.draw(600, 7 * seed + at).map((x) => Math.round(10 * x) / 10));
    const weights = range(600).map((row) => 1 + (row % 3));
    const { model, logLikelihood } = histogram({ bins }).fit({ columns }, { weights });
    const edges = width === 1 ? [model.params.edges] : model.params.edges;
    const cells = range(600).map((row) => edges.map((own, at) => binOf(own, columns[at][row])));
    const totals = new Map();
    for (const [row, cell] of cells.entries()) totals.set(cell.join(), (totals.get(cell.join()) ?? 0) + weights[row]);
    const expected = cells.map((cell) =>
      Math.log(
        cell.reduce((value, bin, at) => value / (edges[at][bin + 1] - edges[at][bin]), totals.get(cell.join()) / 1200),
      ),
    );
    expect(
      Math.max(...model.logDensities({ columns }).map((value, row) => Math.abs(value - expected[row]))),
    ).toBeLessThan(1e-12);
    expect(logLikelihood).toBeCloseTo(sum(expected.map((value, row) => value * weights[row])), 8);
    expect(model.logDensity(range(width).fill(10))).toBe(-Infinity);
  });
  fc.assert(property, { numRuns: 30 });
});

test("the rules give numpy's counts", () => {
  const values = range(1000).map((at) => (at / 100) ** 3);
  const counts = ["sturges", "scott", "freedman-diaconis"].map(
    (bins) => histogram({ bins }).fit(values).model.params.counts.length,
  );
  expect(counts).toEqual([11, 11, 13]);
});

test.each([(x) => x, Math.round, (x) => x ** 15])("quartiles by counting are those by sorting", (shape) => {
  const values = standard.draw(20002, 1).map(shape);
  const sorted = values.toSorted();
  const expected = 0.25 * sorted[15000] + 0.75 * sorted[15001] - (0.75 * sorted[5000] + 0.25 * sorted[5001]);
  expect(interquartileRange({ columns: [values], size: 20002 }, [sorted[0], sorted.at(-1)])).toBeCloseTo(expected, 12);
});

test("sizes are capped, and what was left out is said", () => {
  const far = histogram({ bins: "freedman-diaconis" }).fit([1, 2, 3, 4, 5, 1e12]);
  expect([far.model.params.counts.length, far.notes[0].code]).toEqual([10000, "capped-bins"]);
  expect(histogram({ bins: 1000 }).fit([range(50), range(50).map((x) => x + 1)]).model.params.cells).toHaveLength(2);
  expect(histogram({ bins: 2, range: [0, 2] }).fit([1, 3]).notes[0].message).toMatch(/Left out 1 row/);
  expect(
    histogram({ bins: 2 })
      .fit([
        [1, 5],
        [3, 5],
      ])
      .model.logDensity([1, 6]),
  ).toBeCloseTo(Math.log(0.5), 12);
  expect(() => histogram({ bins: 1e9 })).toThrow(/100,000 bins/);
  expect(() => histogram({ bins: 1e5 }).fit([range(11), range(11).fill(-1)])).toThrow(/in all/);
  expect(() => histogram({ bins: [1, 1] })).toThrow(/rise/);
  expect(() => histogram({ range: [2, 1] })).toThrow(/lower first/);
  expect(() => histogram().fit([3e17, 3e17])).toThrow(/no spread/);
});

test("cdf, quantiles, moments and draws agree, across an empty bin", () => {
  const { model } = histogram({ bins: [0, 1, 2, 4] }).fit([0.5, 2, 3, 4]);
  expect([-1, 0.5, 1.5, 3, 9].map(model.cdf)).toEqual([0, 0.125, 0.25, 0.625, 1]);
  expect([0, 0.25, 0.625, 1].map(model.quantile)).toEqual([0, 1, 3, 4]);
  expect([model.survival(3), model.mean]).toEqual([0.375, 2.375]);
  expect(model.variance).toBeCloseTo(1 / 12 + 7 - 2.375 ** 2, 12);
  expect(model.draw(20000).filter((x) => x <= 3).length / 20000).toBeCloseTo(0.625, 1.7);
});

test("a missing cell is summed out, and draws fall in cells that hold rows", () => {
  const columns = [standard.draw(200, 1), standard.draw(200, 2)];
  const { model } = histogram({ bins: 5 }).fit({ columns });
  expect(model.logDensity([null, 0.3])).toBeCloseTo(histogram({ bins: 5 }).fit(columns[1]).model.logDensity(0.3), 12);
  expect(model.logDensities(model.draw(500)).every(Number.isFinite)).toBe(true);
});

test.each([1, 2])("with fixed edges, parts of %i columns merge into the whole", (width) => {
  const rows = range(90).map((row) => [...standard.draw(width, row)]);
  const { sufficient, fit } = histogram({ bins: 4, range: [-2, 2] });
  const merged = sufficient.estimate(
    [rows.slice(30), rows.slice(0, 30)].map((part) => sufficient.summarize(toSample(part))).reduce(mergeSummaries),
  );
  expect([merged.model.params, merged.notes]).toEqual([fit(rows).model.params, fit(rows).notes]);
});

test("classes share their bins, and no cell is impossible", () => {
  const { model } = bayesClassifier(histogram({ bins: 2 })).fit([0, 0, 0, 4, 4, 4], ["a", "a", "a", "a", "b", "b"]);
  const [a, b] = [(4 / 6) * (3.5 / 5), (2 / 6) * (0.5 / 3)];
  for (const x of [1, -50]) expect(model.posteriors([x])[0][0]).toBeCloseTo(a / (a + b), 12);
});

test.each([{ bins: 2 }, { bins: 2, range: [0, 4] }])("rows with missing cells count for their class", (options) => {
  const rows = [
    [0, null],
    [1, null],
    [null, 0],
    [4, 4],
    [3, 3],
  ];
  const { model } = bayesClassifier(histogram(options)).fit(rows, ["a", "a", "a", "b", "b"]);
  expect(
    model.predict([
      [0, 0],
      [4, 4],
      [null, 1],
      [3, null],
    ]),
  ).toEqual(["a", "b", "a", "b"]);
});
