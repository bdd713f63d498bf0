import type { Family } from "./family.ts";
import * as list from "./list.ts";

export { type Categorical, type CategoricalParams, categorical, smoothedCategorical } from "./categorical.ts";
export {
  defineFamily,
  type Family,
  type FamilyDefinition,
  type Formulas,
  type Maximum,
  type Member,
  type ParameterValues,
} from "./family.ts";
export * from "./list.ts";
export { cdfs, quantiles } from "./many.ts";

function inOrder(): Family[] {
  const group = ({ discrete, definition }: Family): number => (definition.name === "normal" ? 0 : discrete ? 2 : 1);
  const all = Object.values(list) as unknown[] as Family[];
  return all.sort((a, b) => group(a) - group(b) || (a.definition.name < b.definition.name ? -1 : 1));
}

/** Every family whose parameters are numbers: the normal, the other continuous ones by name, then those of counts. */
export const families: readonly Family[] = /* @__PURE__ */ inOrder();
