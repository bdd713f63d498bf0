import fc from "fast-check";
import { expect, test } from "vitest";
import { median } from "./median.ts";
import { draws, randomSource } from "./random.ts";

test("the median is that of the sorted rows, with ties, weights and any order", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 6000 }),
      fc.constantFrom(2, 30, 1e9),
      fc.boolean(),
      fc.nat(),
      (size, levels, ordered, seed) => {
        const random = randomSource(seed);
        const values = draws(size, () => Math.floor(levels * random()));
        if (ordered) values.sort();
        const weights = draws(size, () => (random() < 0.01 ? 50 : 1));
        const repeated = new Float64Array([...values].flatMap((value, row) => new Array(weights[row]).fill(value)));
        const sorted = repeated.toSorted();
        const expected = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
        expect([median(values, weights), median(repeated)]).toEqual([expected, expected]);
      },
    ),
  );
});
