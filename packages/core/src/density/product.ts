import type { SavedProduct } from "@densitas/schemas";
import { toSample } from "../data/convert.ts";
import { DensitasError } from "../errors.ts";
import { diagonalNormalScorer } from "../gaussian/scorers.ts";
import { pick } from "../numeric/arrays.ts";
import { randomSource } from "../numeric/random.ts";
import { STRIDE } from "../vector/scratch.ts";
import { type Density, defineDensity } from "./density.ts";
import { type Scorer, withBlock } from "./scorer.ts";

/** A density for each column; null for a column that is ignored. */
export type Factors = readonly (Density | null)[];

/** The density of independent columns. */
export type Product = Density<{ factors: readonly (object | null)[] }> & { readonly factors: Factors };

/** Adds the log densities of the cells that are present. */
function presentScorer(factors: Factors): Scorer {
  return (scratch) => {
    const members = factors.map((factor) => factor?.scorer(scratch));
    return withBlock(3, (input, rows, output, cells) => {
      const term = cells + STRIDE;
      scratch.numbers.fill(0, output / 8, output / 8 + rows);
      members.forEach((score, index) => {
        const column = (input + index * STRIDE) / 8;
        let count = 0;
        let { numbers } = scratch;
        for (let row = 0; row < rows; row++) {
          if (!Number.isNaN(numbers[column + row])) numbers[cells / 8 + count++] = numbers[column + row];
        }
        if (!score || count === 0) return;
        score(cells, count, term);
        numbers = scratch.numbers;
        for (let row = 0, at = term / 8; row < rows; row++) {
          if (!Number.isNaN(numbers[column + row])) numbers[output / 8 + row] += numbers[at++];
        }
      });
    });
  };
}

function sumScorer(factors: Factors): Scorer {
  return (scratch) => {
    const members = factors.map((factor) => factor?.scorer(scratch));
    return withBlock(1, (input, rows, output, term) => {
      scratch.numbers.fill(0, output / 8, output / 8 + rows);
      members.forEach((score, index) => {
        if (!score) return;
        score(input + index * STRIDE, rows, term);
        scratch.kernels.add(term, rows, output);
      });
    });
  };
}

/** Draws each column from its own factor; undefined where one cannot. */
function drawOf(factors: Factors): Density["draw"] {
  const draws = factors.map((factor) => factor?.draw);
  if (!draws.every((draw) => draw !== undefined)) return undefined;
  return (count, seed) => {
    const random = randomSource(seed);
    return { columns: draws.map((draw) => toSample(draw(count, random)).columns[0]) };
  };
}

function isNormal(factor: Density | null): factor is Density<{ mean: number; sd: number }> | null {
  return factor === null || factor.kind === "normal";
}

/** The joint density of independent columns: p(x) = Π pᵢ(xᵢ). */
export function product(factors: Factors): Product {
  if (factors.some((factor) => factor && factor.dimension !== 1)) {
    throw new DensitasError("invalid-parameter", "each factor of a product must be a density of one variable");
  }
  return defineDensity({
    kind: "product",
    dimension: factors.length,
    params: { factors: factors.map((factor) => factor?.params ?? null) },
    improper: factors.some((factor) => factor?.improper),
    scorer: factors.every(isNormal)
      ? diagonalNormalScorer(factors.map((factor) => factor?.params))
      : sumScorer(factors),
    incompleteScorer: presentScorer(factors),
    factors,
    discrete: factors.every((factor) => !factor || factor.discrete),
    draw: drawOf(factors),
    marginal: (kept: readonly number[]) => product(pick(factors, kept)),
    toJSON: (): SavedProduct => ({ kind: "product", factors: factors.map((factor) => factor?.toJSON() ?? null) }),
  });
}
