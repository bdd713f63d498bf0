import fc from "fast-check";
import { expect, test } from "vitest";
import { filterRows, selectColumns } from "../data/sample.ts";
import { range } from "../numeric/arrays.ts";
import { draws, randomSource } from "../numeric/random.ts";
import { meanOf, summarizeMoments } from "../summaries/moments.ts";
import { classMoments } from "./class-moments.ts";
import { naiveBayes } from "./ready.ts";

const shape = fc.record({
  size: fc.integer({ min: 1, max: 6000 }),
  width: fc.integer({ min: 1, max: 7 }),
  count: fc.integer({ min: 1, max: 9 }),
  weighted: fc.boolean(),
  seed: fc.nat(),
});

function table({ size, width, count, weighted, seed }) {
  const random = randomSource(seed);
  const codes = new Uint16Array(size).map(() => count * random() ** 3);
  const columns = range(width).map(() => new Float64Array(size).map((_, row) => 10 * codes[row] + random()));
  const weights = weighted ? draws(size, () => 0.5 + random()) : undefined;
  return { sample: { columns, size, weights }, labels: { codes, classes: range(count) } };
}

const figures = (moments) => [moments.weight, meanOf(moments), moments.scatter, moments.min, moments.max].flat(2);

test("the moments of all classes at once are those of each class's own rows", () => {
  fc.assert(
    fc.property(shape, (given) => {
      const { sample, labels } = table(given);
      const [joint, byColumn] = ["joint", "by-column"].map((layout) => classMoments(sample, labels, layout));
      expect(joint.map(({ label }) => label)).toEqual([...new Set(labels.codes)].sort());
      joint.forEach(({ label, summary }, index) => {
        const own = filterRows(sample, (row) => labels.codes[row] === label);
        const close = (rows) => figures(summarizeMoments(rows)).map((value) => expect.closeTo(value, 8));
        expect(figures(summary)).toEqual(close(own));
        expect(byColumn[index].summary.parts.map((part) => figures(part.summary))).toEqual(
          range(given.width).map((column) => close(selectColumns(own, [column]))),
        );
      });
    }),
    { numRuns: 30 },
  );
});

test("a missing cell anywhere leaves the rows to the general way", () => {
  fc.assert(
    fc.property(shape, (given) => {
      const { sample, labels } = table(given);
      sample.columns[given.seed % given.width][given.seed % given.size] = Number.NaN;
      expect(classMoments(sample, labels, "joint")).toBeUndefined();
    }),
    { numRuns: 30 },
  );
});

test("a BigInt label is refused as one, since it reads like a number", () => {
  expect(() => naiveBayes().fit([1, 2], BigInt64Array.of(1n, 2n))).toThrow("not the BigInt 1");
});
