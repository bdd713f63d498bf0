import type { Summary } from "@densitas/schemas";
import type { Data } from "../../data/convert.ts";
import type { FitOptions } from "../../data/training.ts";
import type { ParameterValues } from "../../families/family.ts";
import { smoothQuantile } from "../../inference/smooth-quantile.ts";
import type { Vector } from "../../numeric/matrix.ts";
import { maximizeFrom } from "../../numeric/optimize-line.ts";
import { once } from "../../once.ts";
import { isEmpty } from "../../summaries/summary.ts";
import { type Belief, credibleInterval, isSummary, type Marginals, rowsFor } from "../belief.ts";
import { axisBetween } from "./axis.ts";
import { integrate, type Lattice } from "./lattice.ts";
import { type Model, type Observed, observedRows, observedSummary } from "./observed.ts";
import { predictiveOn } from "./predictive.ts";
import { quantityOn } from "./quantity.ts";
import { type Prior, type Space, spaceOf } from "./space.ts";

/** A belief that is held as weights on a lattice. */
export interface NumericBelief extends Belief<ParameterValues> {
  lattice(): Lattice;
}

/** The peak of the density over the parameters themselves. Along the frame's axes the searches hardly interfere. */
function modeOf({ frame, logDensity, logJacobian }: Space): Vector {
  let point = frame.centre;
  for (let round = 0, moved = Infinity; round < 50 && moved > 1e-6; round++) {
    moved = 0;
    for (const axis of frame.axes) {
      const from = point;
      const along = (step: number): Vector => from.map((value, at) => value + step * axis[at]);
      // A peak at an end of the support is infinitely far in these coordinates; the search stops where doubles do.
      const height = (step: number): number =>
        Math.abs(step) > 50 ? -Infinity : logDensity(along(step)) - logJacobian(along(step));
      const peak = maximizeFrom(height, 0, 0.1, 1e-7);
      if (!peak || !(peak.value > height(0))) continue;
      point = along(peak.x);
      moved += Math.abs(peak.x);
    }
  }
  return point;
}

/**
 * The belief that a prior becomes after some rows, by quadrature. Nothing is computed before it is asked for.
 * Unless others are `stated`, its `params` are the means of the unknown parameters.
 */
export function numericBelief(
  model: Model,
  prior: Prior,
  seen: readonly Observed[],
  stated?: Pick<Belief, "kind" | "params">,
): NumericBelief {
  const { family } = model;
  const space = once(() => spaceOf(model, prior, seen));
  const lattice = once(() => integrate(space().logDensity, space().frame, space().suspects));
  const marginals = once((): Marginals => {
    if (seen.length === 0) return prior.marginals;
    const { names, axes } = space();
    const { nodes } = lattice();
    const valuesOf = (at: number): number[] => nodes.map(({ point }) => axes[at].fromFree(point[at]));
    return Object.fromEntries(names.map((name, at) => [name, quantityOn(nodes, valuesOf(at), axes[at])]));
  });
  const means = (): ParameterValues =>
    Object.fromEntries(Object.entries(marginals()).map(([name, { mean }]) => [name, mean]));
  const update = (rows: Summary | Data, options?: FitOptions): NumericBelief => {
    if (isSummary(rows))
      return isEmpty(rows) ? belief : numericBelief(model, prior, [...seen, observedSummary(model, rows)]);
    const sample = rowsFor({ name: family.definition.name, univariate: true, censoring: true }, rows, options);
    return sample.size === 0 ? belief : numericBelief(model, prior, [...seen, observedRows(model, sample)]);
  };
  const belief: NumericBelief = {
    kind: stated?.kind ?? "quadrature",
    get params() {
      return stated?.params ?? means();
    },
    lattice,
    update,
    logEvidence: (rows, options) =>
      update(rows, options).lattice().logIntegral - (seen.length > 0 ? lattice().logIntegral : 0),
    predictive: once(() => predictiveOn(family, lattice().nodes, space())),
    marginals,
    mean: () => ({ ...space().paramsAt(space().frame.centre), ...means() }),
    mode: () => space().paramsAt(modeOf(space())),
    quantileInterval(p, level) {
      // Quantiles are costly, and nodes this light cannot move the interval.
      const least = Math.log(1 - level) - 14;
      const nodes = lattice().nodes.filter(({ logWeight }) => logWeight > least);
      const values = nodes.map(({ point }) => {
        const formulas = family.definition.formulas(space().paramsAt(point));
        return family.discrete ? smoothQuantile(formulas, p) : formulas.quantile(p);
      });
      const lowest = family.discrete ? -1 : family.definition.support === "real" ? -Infinity : 0;
      const axis = axisBetween(lowest, Infinity);
      const [low, high] = credibleInterval(quantityOn(nodes, values, axis), level);
      return family.discrete ? [Math.max(0, Math.ceil(low)), Math.max(0, Math.ceil(high))] : [low, high];
    },
  };
  return belief;
}
