// With one covariance the quadratic term is common to all classes, which leaves the linear discriminant
// δᵀΣ⁻¹(x − c) − δᵀΣ⁻¹δ / 2, for δ = mean − c.
import type { ClassModel } from "../classify/class-model.ts";
import type { Scorer } from "../density/scorer.ts";
import { dot, sum } from "../numeric/arrays.ts";
import { type Matrix, multiply, transposed, type Vector, type Whitening } from "../numeric/matrix.ts";
import { rowPairs } from "../vector/row-pairs.ts";
import { STRIDE } from "../vector/scratch.ts";
import { conditionalOf } from "./conditional.ts";

/** Past this squared distance between class means, the linear form would lose digits to cancellation. */
const FARTHEST_LINEAR = 1e6;
const STEP = STRIDE / 8;

function linearScorer(centre: Vector, slopes: Matrix, distances: Vector): Scorer {
  // The first class's term is common to the row as well, so it is taken from every class.
  const pairs = rowPairs(
    slopes.slice(1).map((own) => own.map((slope, at) => slope - slopes[0][at])),
    "full",
  );
  const [dimension, count] = [centre.length, slopes.length];
  return (scratch) => {
    const [middle, matrix] = [scratch.store(centre), scratch.store(pairs)];
    const products = scratch.block(count + 1);
    return (input, rows, output) => {
      scratch.fill(products, rows, 0);
      scratch.kernels.project(
        input,
        dimension,
        rows,
        middle,
        matrix,
        count - 1,
        scratch.spare(dimension),
        products + STRIDE,
      );
      for (let index = 0; index < count; index++) {
        scratch.kernels.affine(products + index * STRIDE, rows, 1, -distances[index] / 2, output + index * STRIDE);
      }
      if (scratch.kernels.allFinite(output, count, rows)) return;
      // Discriminants that overflow cannot be ranked, like densities that all underflow.
      for (let at = output / 8; at < output / 8 + rows; at++) {
        if (slopes.every((_, index) => Number.isFinite(scratch.numbers[at + index * STEP]))) continue;
        for (let index = 0; index < count; index++) scratch.numbers[at + index * STEP] = -Infinity;
      }
    };
  };
}

/** The discriminant of the present cells is that of the completed row, with a part of δᵀΣ⁻¹δ given back. */
function incompleteScorer(linear: Scorer, centre: Vector, slopes: Matrix, whitening: Whitening): Scorer {
  const dimension = centre.length;
  return (scratch) => {
    const conditional = conditionalOf(whitening);
    const score = linear(scratch);
    const [completed, returned] = [scratch.block(dimension), scratch.block(slopes.length)];
    const point = new Float64Array(dimension);
    return (input, rows, output) => {
      for (let column = 0; column < dimension; column++) {
        scratch.kernels.affine(input + column * STRIDE, rows, 1, -centre[column], completed + column * STRIDE);
      }
      const { numbers } = scratch;
      numbers.fill(0, returned / 8, returned / 8 + slopes.length * STEP);
      for (let row = 0; row < rows; row++) {
        let count = 0;
        for (let column = 0; column < dimension; column++) {
          point[column] = numbers[completed / 8 + column * STEP + row];
          if (!Number.isNaN(point[column])) continue;
          point[column] = 0;
          conditional.missing[count++] = column;
        }
        if (count === 0) continue;
        conditional.count = count;
        conditional.prepare();
        conditional.fill(point);
        for (let at = 0; at < count; at++) {
          const column = conditional.missing[at];
          numbers[completed / 8 + column * STEP + row] = point[column];
        }
        for (let index = 0; index < slopes.length; index++) {
          numbers[returned / 8 + index * STEP + row] = conditional.variance(slopes[index]) / 2;
        }
      }
      score(completed, rows, output);
      for (let index = 0; index < slopes.length; index++) {
        scratch.kernels.add(returned + index * STRIDE, rows, output + index * STRIDE);
      }
    };
  };
}

/** The scorers of normal classes with one covariance; undefined where their means lie too far apart. */
export function discriminants(
  means: Matrix,
  whitening: Whitening,
): Pick<ClassModel, "scorer" | "incompleteScorer"> | undefined {
  const centre = transposed(means).map((column) => sum(column) / means.length);
  const whitened = means.map((mean) =>
    multiply(
      whitening.matrix,
      mean.map((value, index) => value - centre[index]),
    ),
  );
  const distances = whitened.map((gap) => dot(gap, gap));
  if (distances.some((distance) => distance > FARTHEST_LINEAR)) return undefined;
  const back = transposed(whitening.matrix);
  const slopes = whitened.map((gap) => multiply(back, gap));
  const centred = linearScorer(
    centre.map(() => 0),
    slopes,
    distances,
  );
  return {
    scorer: linearScorer(centre, slopes, distances),
    incompleteScorer: incompleteScorer(centred, centre, slopes, whitening),
  };
}
