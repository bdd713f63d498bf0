import type { SavedWarp } from "@densitas/schemas";
import type { Sample } from "../../data/sample.ts";
import { tally } from "../../inference/tally.ts";
import { summarizeMoments } from "../../summaries/moments.ts";
import { cellsOf } from "./cells.ts";
import { boundsOf, normality, openScales } from "./scales.ts";
import { UNWARPED } from "./warp.ts";

/** A column of fewer distinct values is a code or a count, which no warp makes normal. */
const LEAST_DISTINCT = 10;
/** A warp must gain this much log likelihood over leaving the column as it is. */
const LEAST_GAIN = 4;

/**
 * The warp that makes one column of the `chosen` rows most nearly normal. A log or a probit also keeps the mass within
 * the bounds of all the rows; classes get neither, since a classifier must have an answer beyond them too.
 */
export function columnWarp(classes: readonly Sample[], chosen: Sample, axis: number): SavedWarp {
  const own = tally(chosen.columns[axis], chosen.weights);
  if (own.values.length < LEAST_DISTINCT) return UNWARPED;
  const { min, max } = summarizeMoments({ columns: [classes[0].columns[axis]] });
  const bounds = classes.length > 1 ? { low: -Infinity, high: Infinity } : boundsOf(new Float64Array([min[0], max[0]]));
  const cells = cellsOf(own, bounds);
  const scored = openScales(own, cells, bounds)
    .filter(({ warp }) => !warp.transform.endsWith("root"))
    .map(({ warp, penalty }) => ({ warp, score: cells.count * normality(cells, warp) - penalty }));
  const [plain, ...others] = scored;
  const [best] = others.filter(({ score }) => score > plain.score + LEAST_GAIN).sort((a, b) => b.score - a.score);
  return best?.warp ?? UNWARPED;
}
