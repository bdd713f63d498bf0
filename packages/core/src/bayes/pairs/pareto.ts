import type { Summary } from "@densitas/schemas";
import { pareto } from "../../families/pareto.ts";
import { uniform } from "../../families/uniform.ts";
import { outsideEndError } from "../../likelihood/refusals.ts";
import { asMoments } from "../../summaries/summary.ts";
import type { Pair } from "../conjugate.ts";
import { measuredFrom } from "../marginals.ts";
import { plateau } from "../predictives/plateau.ts";
import { oneParameter } from "./one-parameter.ts";

type Own = { scale: number; shape: number };

/** The uniform with one end known, and its width ~ Pareto(scale, shape). */
export function paretoUniform(known: "min" | "max", end: number): Pair<Own> {
  const sign = known === "min" ? 1 : -1;
  const reach = (summary: Summary): number => {
    const { min, max } = asMoments(summary, 1);
    const [near, far] = sign > 0 ? [min[0], max[0]] : [max[0], min[0]];
    if (sign * (near - end) < 0) throw outsideEndError(near);
    return sign * (far - end);
  };
  return oneParameter(
    uniform,
    sign > 0 ? "max" : "min",
    { [known]: end },
    {
      kind: "pareto",
      keys: [
        { name: "scale", range: "positive", description: "the least width, from the known end" },
        { name: "shape", range: "positive", description: "how many rows were seen within that width" },
      ],
      distribution: (own) => measuredFrom(end, sign, pareto(own)),
      mode: ({ scale }) => end + sign * scale,
      worth: ({ shape }) => shape,
      weakPrior(classes) {
        const widths = classes.map(reach).filter((width) => width > 0);
        if (widths.length === 0) return undefined;
        return { scale: Math.min(...widths) / 2, shape: 0.5 };
      },
      update: ({ scale, shape }, summary) => ({
        scale: Math.max(scale, reach(summary)),
        shape: shape + asMoments(summary).weight,
      }),
      predictive: ({ scale, shape }) =>
        plateau(
          sign > 0
            ? { low: end, high: end + scale, shape, tails: "upper" }
            : { low: end - scale, high: end, shape, tails: "lower" },
        ),
    },
  );
}
