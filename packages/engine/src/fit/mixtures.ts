// What the report on a fit must know of mixtures.
import { type Density, type Estimator, type MixtureParams, mixture } from "@densitas/core";
import { counted } from "@densitas/core/internal";
import type { Settings } from "@densitas/schemas";

function meansOf({ model: name }: Settings, { params }: Density): unknown[] | undefined {
  return name === "mixture" ? Reflect.get(params, "means") : undefined;
}

/** How many components a mixture has; undefined for any other model. */
export function componentCount(settings: Settings, model: Density): number | undefined {
  return meansOf(settings, model)?.length;
}

/** The model in words. */
export function titleOf(settings: Settings, model: Density): string {
  const count = componentCount(settings, model);
  if (count === undefined) return settings.model;
  return `mixture of ${counted(count, settings.scale === "log" ? "lognormal" : "normal")}`;
}

/** Where the components of a mixture of logarithms lie, in the data's own units. */
export function componentMedians(settings: Settings, model: Density): number[] | undefined {
  return settings.scale === "log" ? meansOf(settings, model)?.map((mean) => Math.exp(Number(mean))) : undefined;
}

/** A mixture's estimator for a bootstrap, which climbs from the fitted model and needs few digits. */
export function quickMixture({ scale }: Settings, { params }: Density): Estimator {
  return mixture({ scale, start: params as MixtureParams, maxIterations: 30, tolerance: 1e-4 });
}
