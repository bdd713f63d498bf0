import type { Density } from "../density/density.ts";
import type { Estimator, Fit } from "../density/estimator.ts";

/** Options of a maximum-likelihood fit. */
export interface MleOptions<Params> {
  /** Parameters that are known. */
  readonly fix?: Partial<Params>;
}

/** A family that has a maximum-likelihood estimator. */
export interface HasMaximumLikelihood<Model extends Density, Params> {
  maximumLikelihood(options: MleOptions<Params>): Estimator<Fit<Model>>;
}

/** The estimator that picks the member of a family under which the data is most likely. */
export function mle<Model extends Density, Params>(
  family: HasMaximumLikelihood<Model, Params>,
  options: MleOptions<NoInfer<Params>> = {},
): Estimator<Fit<Model>> {
  return family.maximumLikelihood(options);
}
