import type { IncompleteMoments, Moments } from "@densitas/schemas";
import { others } from "../../numeric/arrays.ts";
import { squareMatrix, transposed, type Vector, type Whitening } from "../../numeric/matrix.ts";
import { accumulateMoments, mergeMoments } from "../../summaries/moments.ts";
import { BLOCK_ROWS, STRIDE, withScratch } from "../../vector/scratch.ts";
import { type Conditional, conditionalOf } from "../conditional.ts";

function condition(conditional: Conditional, missing: readonly number[]): void {
  for (let at = 0; at < missing.length; at++) conditional.missing[at] = missing[at];
  conditional.count = missing.length;
  conditional.prepare();
}

/** The moments of the rows about the mean, with each missing cell at its expected value. */
function completedRows(
  rows: IncompleteMoments["rows"],
  mean: Vector,
  conditional: Conditional,
  unexplained: Float64Array,
): Moments {
  const point = new Float64Array(mean.length);
  return withScratch((scratch) => {
    const moments = accumulateMoments(scratch, mean.length);
    const block = scratch.block(mean.length + 1);
    const weights = block + mean.length * STRIDE;
    for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
      const count = Math.min(BLOCK_ROWS, rows.length - start);
      const { numbers } = scratch;
      for (let row = 0; row < count; row++) {
        const { missing, values, weight } = rows[start + row];
        for (let column = 0; column < point.length; column++) point[column] = values[column] - mean[column];
        for (let at = 0; at < missing.length; at++) point[missing[at]] = 0;
        condition(conditional, missing);
        conditional.fill(point);
        conditional.addCovariance(weight, unexplained);
        for (let column = 0; column < point.length; column++)
          numbers[(block + column * STRIDE) / 8 + row] = point[column];
        numbers[weights / 8 + row] = weight;
      }
      moments.add(block, count, weights);
    }
    return moments.result();
  });
}

/** The same for rows that lack the same cells. Completing is a linear map A, so their scatter is A S Aᵀ. */
function completedGroup(
  { missing, moments }: IncompleteMoments["groups"][number],
  mean: Vector,
  conditional: Conditional,
  unexplained: Float64Array,
): Moments {
  const present = others(mean.length, missing);
  const point = new Float64Array(mean.length);
  const complete = (values: Vector): number[] => {
    point.fill(0);
    for (let at = 0; at < present.length; at++) point[present[at]] = values[at];
    conditional.fill(point);
    return mean.map((_, column) => point[column]);
  };
  condition(conditional, missing);
  conditional.addCovariance(moments.weight, unexplained);
  const offset = complete(present.map((column, at) => moments.origin[at] - mean[column] + moments.offset[at]));
  const scatter = transposed(moments.scatter.map(complete)).map(complete);
  return { ...moments, origin: mean.map(() => 0), offset, scatter, min: offset, max: offset };
}

/**
 * The E-step: the moments that the rows are expected to have, if their missing cells follow this normal.
 * The extremes are left to the caller.
 */
export function expectedMoments(
  { groups, rows }: IncompleteMoments,
  mean: Vector,
  whitening: Whitening,
): Omit<Moments, "min" | "max"> {
  const conditional = conditionalOf(whitening);
  const unexplained = new Float64Array(mean.length ** 2);
  let total = rows.length > 0 ? completedRows(rows, mean, conditional, unexplained) : undefined;
  for (const group of groups) {
    const part = completedGroup(group, mean, conditional, unexplained);
    total = total ? mergeMoments(total, part) : part;
  }
  const { weight, origin, offset, scatter } = total as Moments;
  return {
    kind: "moments",
    weight,
    origin: mean,
    offset: offset.map((value, column) => origin[column] + value),
    scatter: squareMatrix(mean.length, (i, j) => {
      const [low, high] = i < j ? [i, j] : [j, i];
      return scatter[high][low] + unexplained[high * mean.length + low];
    }),
  };
}
