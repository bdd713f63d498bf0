import { normal } from "../../families/normal.ts";
import { meanOf, mergeMoments } from "../../summaries/moments.ts";
import { asMoments } from "../../summaries/summary.ts";
import type { Pair } from "../conjugate.ts";
import { LOCATION_REACH } from "../weak-wishart.ts";
import { oneParameter } from "./one-parameter.ts";

type Own = { mean: number; sd: number };

/** x ~ N(μ, σ₀²) with σ₀ known, and μ ~ N(mean, sd²). */
export function normalMean(known: number): Pair<Own> {
  return oneParameter(
    normal,
    "mean",
    { sd: known },
    {
      kind: "normal",
      keys: [
        { name: "mean", range: "real", description: "the guess at the mean" },
        { name: "sd", range: "positive", description: "how far off that guess may be" },
      ],
      hint: "where sd is not fixed, they are mean, kappa, shape and scale",
      distribution: normal,
      mode: ({ mean }) => mean,
      worth: ({ sd }) => (known / sd) ** 2,
      weakPrior(classes) {
        const total = classes.map((summary) => asMoments(summary, 1)).reduce(mergeMoments);
        return {
          mean: meanOf(total)[0],
          sd: LOCATION_REACH * Math.max(known, Math.sqrt(total.scatter[0][0] / total.weight)),
        };
      },
      // μₙ = (n σ₁² x̄ + σ₀² μ₁) / (n σ₁² + σ₀²), and σₙ² = σ₁² σ₀² / (n σ₁² + σ₀²)
      update({ mean, sd }, summary) {
        const moments = asMoments(summary, 1);
        const error = known / Math.sqrt(moments.weight);
        const both = Math.hypot(sd, error);
        const gap = moments.origin[0] - mean + moments.offset[0];
        return sd < error
          ? { mean: mean + (sd / both) ** 2 * gap, sd: sd * (error / both) }
          : { mean: meanOf(moments)[0] - (error / both) ** 2 * gap, sd: error * (sd / both) };
      },
      predictive: ({ mean, sd }) => normal({ mean, sd: Math.hypot(known, sd) }),
    },
  );
}
