import type { SavedMixture } from "@densitas/schemas";
import { DensitasError } from "../errors.ts";
import { normal } from "../families/normal.ts";
import { gaussian, type MultivariateNormal } from "../gaussian/multivariate-normal.ts";
import type { Matrix, Vector } from "../numeric/matrix.ts";
import type { Component } from "./component.ts";
import { type Mixture, mixtureOf } from "./mixture-of.ts";

/** The parameters of a mixture of normals: `sds` for one column, `covariances` for several. */
export type MixtureParams =
  | { readonly weights: Vector; readonly means: Vector; readonly sds: Vector }
  | { readonly weights: Vector; readonly means: Matrix; readonly covariances: readonly Matrix[] };

/** p(x) = Σ wᵢ N(x; meanᵢ, covarianceᵢ), over the columns not ignored. */
export function gaussianMixture(params: MixtureParams, ignored: readonly number[] = []): Mixture<MixtureParams> {
  if (params.means.length !== ("sds" in params ? params.sds : params.covariances).length) {
    throw new DensitasError("invalid-parameter", "a mixture needs a mean and a spread for each component");
  }
  if ("sds" in params && ignored.length > 0)
    throw new DensitasError("invalid-parameter", "a mixture of one column cannot ignore any");
  const components =
    "sds" in params
      ? params.means.map((mean, index) => normal({ mean, sd: params.sds[index] }))
      : params.means.map((mean, index) => gaussian({ mean, covariance: params.covariances[index] }, ignored));
  return {
    ...mixtureOf(components, params.weights),
    kind: "mixture",
    params,
    toJSON: (): SavedMixture => ({ kind: "mixture", params, ignored }),
  };
}

/** The mixture of fitted components, in the order of their first mean. */
export function fromComponents(components: readonly Component[], ignored: readonly number[]): Mixture<MixtureParams> {
  const sorted = components.toSorted((a, b) => a.mean[0] - b.mean[0]);
  const weights = sorted.map(({ weight }) => weight);
  if (sorted[0].mean.length > 1) {
    return gaussianMixture(
      { weights, means: sorted.map(({ mean }) => mean), covariances: sorted.map(({ covariance }) => covariance) },
      ignored,
    );
  }
  return gaussianMixture({
    weights,
    means: sorted.map(({ mean }) => mean[0]),
    sds: sorted.map(({ covariance }) => Math.sqrt(covariance[0][0])),
  });
}

/** The reverse of `fromComponents`. */
export function toComponents(params: MixtureParams, ignored: readonly number[]): Component[] {
  const { components, weights } = gaussianMixture(params, ignored);
  return components.map((component, index) => {
    const own =
      "sds" in params
        ? gaussian({ mean: [params.means[index]], covariance: [[params.sds[index] ** 2]] })
        : (component as MultivariateNormal);
    return { weight: weights[index], ...own.params, whitening: own.whitening };
  });
}
