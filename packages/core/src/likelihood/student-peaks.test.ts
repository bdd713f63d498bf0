import { expect, test } from "vitest";
import { normal, studentT } from "../families/index.ts";
import { range, sum } from "../numeric/arrays.ts";
import { randomSource } from "../numeric/random.ts";
import { mle } from "./mle.ts";

function clusters(random) {
  return range(2 + Math.floor(3 * random())).flatMap(() => {
    const cluster = normal({ mean: 100 * random(), sd: 10 ** (-3 * random()) });
    return [...cluster.draw(4 + Math.floor(10 * random()), random)];
  });
}

/** The best of the EM climbs that start narrow and wide on every value. */
function highestByEm(values, df) {
  const climb = (location, scale) => {
    for (let round = 0; round < 40; round++) {
      const pulls = values.map((x) => (df + 1) / (df + ((x - location) / scale) ** 2));
      location = sum(values.map((x, row) => pulls[row] * x)) / sum(pulls);
      scale = Math.sqrt(sum(values.map((x, row) => pulls[row] * (x - location) ** 2)) / sum(pulls));
    }
    return sum(studentT({ df, location, scale }).logDensities(values));
  };
  return Math.max(...values.flatMap((x) => [climb(x, 0.01), climb(x, 10)]));
}

test.each([0.3, 0.7])("with df fixed at %f, clustered values get the highest peak", (df) => {
  const random = randomSource(1);
  for (let sample = 0; sample < 60; sample++) {
    const values = clusters(random);
    expect(mle(studentT, { fix: { df } }).fit(values).logLikelihood).toBeGreaterThan(highestByEm(values, df) - 1e-6);
  }
});
