import type { Summary } from "@densitas/schemas";
import { pareto } from "../../families/pareto.ts";
import type { Vector } from "../../numeric/matrix.ts";
import { summarizeMoments } from "../../summaries/moments.ts";
import { asMoments, mergeSummaries } from "../../summaries/summary.ts";
import { credibleInterval, type Marginal } from "../belief.ts";
import type { Pair } from "../conjugate.ts";
import { measuredFrom } from "../marginals.ts";
import { plateau } from "../predictives/plateau.ts";
import { priorError } from "../prior-keys.ts";
import { quantityOf } from "../quadrature/quantity.ts";

type Own = { low: number; high: number; shape: number };

function update({ low, high, shape }: Own, summary: Summary): Own {
  const { min, max, weight } = asMoments(summary, 1);
  return { low: Math.min(low, min[0]), high: Math.max(high, max[0]), shape: shape + weight };
}

/** The log of shape (shape + 1) (high − low)^shape / (max − min)^(shape + 2), for min ≤ low and max ≥ high. */
function logDensity({ low, high, shape }: Own, { min, max }: { min: number; max: number }): number {
  if (min > low || max < high) return -Infinity;
  return Math.log(shape) + Math.log1p(shape) + shape * Math.log((high - low) / (max - min)) - 2 * Math.log(max - min);
}

function marginals({ low, high, shape }: Own): { min: Marginal; max: Marginal } {
  const width = pareto({ scale: high - low, shape });
  return { min: measuredFrom(high, -1, width), max: measuredFrom(low, 1, width) };
}

/** Half a row's worth of belief in the extremes seen. A class with one value takes the width of all classes. */
function weakPriorOfClass(summary: Summary, classes: readonly Summary[]): Own {
  const [{ min, max }, all] = [summary, classes.reduce(mergeSummaries)].map((each) => asMoments(each, 1));
  const margin = min[0] < max[0] ? 0 : (all.max[0] - all.min[0]) / (2 * classes.length);
  return { low: min[0] - margin, high: max[0] + margin, shape: 0.5 };
}

/** The uniform with both ends unknown. They lie beyond `low` and `high`, as after `shape` rows between those. */
export function bilateralPareto(): Pair<Own, { min: number; max: number }> {
  return {
    kind: "bilateral-pareto",
    likelihood: { name: "uniform", univariate: true },
    keys: [
      { name: "low", range: "real", description: "a value that min is known not to exceed" },
      { name: "high", range: "real", description: "a value that max is known to reach" },
      { name: "shape", range: "positive", description: "how many rows were seen between them" },
    ],
    hint: "where min is fixed, they are scale and shape",
    summarize: summarizeMoments,
    weakPrior(classes) {
      const own = weakPriorOfClass(classes.reduce(mergeSummaries), classes);
      return own.low < own.high ? own : undefined;
    },
    weakPriorOfClass,
    prepare(prior) {
      if (!(prior.low < prior.high)) throw priorError("the prior's low must lie below its high");
      return prior;
    },
    update,
    logEvidence(own, summary) {
      const after = update(own, summary);
      const ends = { min: after.low, max: after.high };
      return (
        logDensity(own, ends) - logDensity(after, ends) - asMoments(summary).weight * Math.log(ends.max - ends.min)
      );
    },
    predictive: (own) => plateau({ ...own, tails: "both" }),
    marginals,
    mean: (own) => ({ min: marginals(own).min.mean, max: marginals(own).max.mean }),
    mode: ({ low, high }) => ({ min: low, max: high }),
    worth: ({ shape }) => shape,
    logDensity,
    // Over the logs of how far each end lies beyond, in units of high − low.
    quantileInterval({ low, high, shape }, p, level) {
      const gap = quantityOf(
        ([below, above]: Vector) => below + above - (shape + 2) * Math.log1p(Math.exp(below) + Math.exp(above)),
        [-Math.log(shape), -Math.log(shape)],
        ([below, above]: Vector) => Math.asinh(shape * (p * Math.exp(above) - (1 - p) * Math.exp(below))),
      );
      const quantile = (share: number): number => low + (high - low) * (p + Math.sinh(gap.quantile(share)) / shape);
      return credibleInterval({ quantile }, level);
    },
  };
}
