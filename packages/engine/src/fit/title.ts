import type { Density } from "@densitas/core";
import type { Settings } from "@densitas/schemas";

/** How many components a mixture has; undefined for any other model. */
export function componentCount({ params }: Density): number | undefined {
  const weights: unknown = Reflect.get(params, "weights");
  return Array.isArray(weights) ? weights.length : undefined;
}

/** The model in words. */
export function titleOf({ model: name }: Settings, model: Density): string {
  const count = componentCount(model);
  return count === undefined ? name : `${name} of ${count} ${count === 1 ? "component" : "components"}`;
}
