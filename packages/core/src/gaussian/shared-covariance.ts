import type { SavedSharedCovariance } from "@densitas/schemas";
import { type ClassModel, classDensities } from "../classify/class-model.ts";
import type { Scorer } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { dot, pick, sum } from "../numeric/arrays.ts";
import { type Matrix, multiply, submatrix, transposed, type Whitening } from "../numeric/matrix.ts";
import { rowPairs } from "../vector/row-pairs.ts";
import { STRIDE } from "../vector/scratch.ts";
import { checkedWhitening, gaussian, ignoredAmong } from "./multivariate-normal.ts";

/** Past this squared distance between class means, the linear form would lose digits to cancellation. */
const FARTHEST_LINEAR = 1e6;

/** With one covariance the quadratic term is common to all classes, which leaves δᵀΣ⁻¹(x − c) − δᵀΣ⁻¹δ / 2 for δ = mean − c. */
function linearScorer(means: Matrix, whitening: Whitening): Scorer | undefined {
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
  const slopes = rowPairs(
    whitened.map((gap) => multiply(back, gap)),
    "full",
  );
  return (scratch) => {
    const [middle, matrix] = [scratch.store(centre), scratch.store(slopes)];
    const products = scratch.block(means.length + 1);
    return (input, rows, output) => {
      scratch.kernels.project(
        input,
        centre.length,
        rows,
        middle,
        matrix,
        means.length,
        scratch.spare(centre.length),
        products,
      );
      for (let index = 0; index < means.length; index++) {
        scratch.kernels.affine(products + index * STRIDE, rows, 1, -distances[index] / 2, output + index * STRIDE);
      }
    };
  };
}

/** Normal classes with their own means and one covariance, as in LDA. */
export function sharedCovariance({ means, covariance, ignored }: Omit<SavedSharedCovariance, "kind">): ClassModel {
  const whitening = checkedWhitening({ mean: means[0], covariance }, ignored);
  if (means.some((mean) => mean.length !== covariance.length)) {
    throw new DensitasError("invalid-parameter", "every class mean must have one number for each column");
  }
  const separate = classDensities(means.map((mean) => gaussian({ mean, covariance }, ignored, whitening)));
  return {
    ...separate,
    kind: "shared-covariance",
    scorer: linearScorer(means, whitening) ?? separate.scorer,
    marginal: (kept) =>
      sharedCovariance({
        means: means.map((mean) => pick(mean, kept)),
        covariance: submatrix(covariance, kept),
        ignored: ignoredAmong(ignored, kept),
      }),
    toJSON: (): SavedSharedCovariance => ({ kind: "shared-covariance", means, covariance, ignored }),
  };
}
