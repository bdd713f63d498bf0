import type { SavedWarp } from "@densitas/schemas";
import type { Sample } from "../../../data/sample.ts";
import { sortedTally } from "../../../data/tally.ts";
import { covarianceOf, meanOf, summarizeMoments } from "../../../summaries/moments.ts";
import { binsOf } from "../bins.ts";
import { boundsOf, normality, openScales } from "../scales.ts";
import { UNWARPED } from "../warp.ts";

/** A column of fewer distinct values is a code or a count, which no warp makes normal. */
const LEAST_DISTINCT = 10;
/** A warp must gain this much log likelihood over leaving the column as it is. */
const LEAST_GAIN = 4;
/** Windows would spill over a bound that lies within this many standard deviations of the mean. */
const SPILL_REACH = 2.5;

/**
 * The warp that makes one column of the `chosen` rows most nearly normal. A log or a probit keeps the mass within
 * the bounds of all the rows, and is `needed` where windows would spill over them. Classes get neither, since a
 * classifier must have an answer beyond them too.
 */
export function columnWarp(
  classes: readonly Sample[],
  chosen: Sample,
  axis: number,
): { warp: SavedWarp; needed: boolean } {
  const own = sortedTally(chosen.columns[axis], chosen.weights);
  if (own.values.length < LEAST_DISTINCT) return { warp: UNWARPED, needed: false };
  const moments = summarizeMoments({ columns: [classes[0].columns[axis]], weights: classes[0].weights });
  const bounds =
    classes.length > 1 ? { low: -Infinity, high: Infinity } : boundsOf(Float64Array.of(moments.min[0], moments.max[0]));
  const bins = binsOf(own, bounds);
  const scales = openScales(own, bins, bounds);
  const [mean] = meanOf(moments);
  const needed = Math.min(mean - bounds.low, bounds.high - mean) < SPILL_REACH * Math.sqrt(covarianceOf(moments)[0][0]);
  const bounding = scales.find(({ warp }) => warp.transform === "probit" || warp.transform === "log");
  if (needed && bounding) return { warp: bounding.warp, needed };
  const [plain, ...others] = scales
    .filter(({ warp }) => !warp.transform.endsWith("root"))
    .map(({ warp, penalty }) => ({ warp, score: bins.count * normality(bins, warp) - penalty }));
  const [best] = others.filter(({ score }) => score > plain.score + LEAST_GAIN).sort((a, b) => b.score - a.score);
  return { warp: best?.warp ?? UNWARPED, needed: false };
}
