import type { Density } from "../density/density.ts";
import type { Estimator, Fit } from "../density/estimator.ts";
import { DensitasError } from "../errors.ts";
import { checkNames, copied } from "../options.ts";

/** Options of a maximum-likelihood fit. */
export interface MleOptions<Params> {
  /** Parameters that are known. */
  readonly fix?: Partial<Params>;
}

/** A family that has a maximum-likelihood estimator. */
export interface HasMaximumLikelihood<Model extends Density, Params> {
  maximumLikelihood(options: MleOptions<Params>): Estimator<Fit<Model>>;
}

/** Refuses anything but a family, such as its name or one of its members. */
export function checkFamily(owner: string, family: unknown): void {
  if (typeof (family as Partial<HasMaximumLikelihood<Density, object>>)?.maximumLikelihood === "function") return;
  throw new DensitasError("invalid-option", `${owner} takes a family, as in ${owner}(normal)`);
}

/** The estimator that picks the member of a family under which the data is most likely. */
export function mle<Model extends Density, Params>(
  family: HasMaximumLikelihood<Model, Params>,
  options: MleOptions<NoInfer<Params>> = {},
): Estimator<Fit<Model>> {
  checkFamily("mle", family);
  checkNames("mle", options, ["fix"]);
  return family.maximumLikelihood(copied(options));
}
