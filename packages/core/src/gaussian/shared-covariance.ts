import type { SavedSharedCovariance } from "@densitas/schemas";
import { type ClassModel, classDensities } from "../classify/class-model.ts";
import { DensitasError } from "../errors.ts";
import { pick } from "../numeric/arrays.ts";
import { submatrix } from "../numeric/matrix.ts";
import { discriminants } from "./discriminants.ts";
import { checkedWhitening, gaussian, ignoredAmong } from "./multivariate-normal.ts";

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
    ...discriminants(means, whitening),
    marginal: (kept) =>
      sharedCovariance({
        means: means.map((mean) => pick(mean, kept)),
        covariance: submatrix(covariance, kept),
        ignored: ignoredAmong(ignored, kept),
      }),
    toJSON: (): SavedSharedCovariance => ({ kind: "shared-covariance", means, covariance, ignored }),
  };
}
