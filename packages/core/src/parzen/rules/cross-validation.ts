import type { Note } from "@densitas/schemas";
import { type Sample, totalWeight } from "../../data/sample.ts";
import { sortedTally } from "../../data/tally.ts";
import { subsample } from "../../evaluate/folds.ts";
import { countObservations, type DistinctRows } from "../../evaluate/observations.ts";
import type { Vector } from "../../numeric/matrix.ts";
import { maximizeBetween } from "../../numeric/optimize-line.ts";
import { randomSource } from "../../numeric/random.ts";
import { LOG_ROOT_TWO_PI } from "../../numeric/standard-normal.ts";
import { counted } from "../../wording.ts";
import { othersLogDensities } from "../direct.ts";
import { climbLadder } from "../ladder.ts";
import { metricOf } from "../metric.ts";
import { medianGap } from "./spread.ts";

/** The criterion costs the square of the rows, so it is taken on at most this many. */
const MOST_ROWS = 3000;
const LOG_STEP = Math.LN2;
const MOST_STEPS = 60;

/** The log likelihood of each row under the others. Of equal rows, one is left out, or all together. */
function leaveOneOut(rows: DistinctRows, bandwidth: Vector, together: boolean): number {
  const metric = metricOf(bandwidth, bandwidth.length);
  const total = totalWeight(rows);
  const logPeak = -metric.logVolume - metric.rank * LOG_ROOT_TWO_PI;
  return othersLogDensities(rows, metric).reduce((score, others, row) => {
    const weight = rows.weights[row];
    const own = together ? weight : Math.min(1, weight);
    const twins = weight > own ? logPeak + Math.log((weight - own) / total + Math.exp(others - logPeak)) : others;
    return score + weight * (twins - Math.log1p(-own / total));
  }, 0);
}

/** The log factor at which the score peaks. Undefined where it is still rising at `lowest`. */
function peakAbove(score: (logFactor: number) => number, lowest: number): number | undefined {
  const [best] = climbLadder(
    (step) => score(step * LOG_STEP),
    Math.max(lowest / LOG_STEP - 1, -MOST_STEPS),
    MOST_STEPS,
  );
  if (!best) return undefined;
  const inside = { x: best.step * LOG_STEP, value: best.score };
  const { x } = maximizeBetween(score, inside.x - LOG_STEP, inside.x + LOG_STEP, 1e-4, inside);
  return x < lowest ? undefined : x;
}

/** The multiple of `guess` that maximises the leave-one-out likelihood of Gaussian windows. */
export function crossValidated(sample: Sample, guess: Vector): { bandwidth: number[]; notes: Note[] } {
  const [all] = countObservations([sample]);
  const [rows] = subsample([all], MOST_ROWS, randomSource());
  const notes: Note[] = [];
  const scaled = (logFactor: number): number[] => guess.map((value) => value * Math.exp(logFactor));
  const search = (together: boolean, lowest: number): number | undefined =>
    peakAbove((x) => leaveOneOut(rows, scaled(x), together), lowest);
  // With ties the likelihood rises without end as the windows shrink onto the values.
  const logGaps = rows.columns.map((column, axis) =>
    guess[axis] > 0 ? Math.log(medianGap(sortedTally(column).values) / 2 / guess[axis]) || Infinity : Infinity,
  );
  let found = search(false, rows.weights.some((weight) => weight > 1) ? Math.min(...logGaps) : -Infinity);
  if (found === undefined) {
    const message = "Ties drive the leave-one-out bandwidth toward zero, so equal rows were left out together.";
    notes.push({ code: "tied-values", message });
    found = search(true, -Infinity) ?? 0;
  }
  if (rows.size < all.size) {
    const message = `The bandwidth was cross-validated on ${counted(rows.size, "row")} and scaled to the size of the data.`;
    notes.push({ code: "subsample", message });
    found += Math.log(totalWeight(rows) / totalWeight(all)) / (guess.filter((value) => value > 0).length + 4);
  }
  return { bandwidth: scaled(found), notes };
}
