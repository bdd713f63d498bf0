import { joinSamples } from "../../../data/join.ts";
import { type Sample, totalWeight } from "../../../data/sample.ts";
import type { Density } from "../../../density/density.ts";
import type { Fold } from "../../../evaluate/folds.ts";
import { dot, sum } from "../../../numeric/arrays.ts";
import { logAdd } from "../../../numeric/gaps.ts";
import { median } from "../../../numeric/median.ts";

/** No row's own class counts as less likely than this, so that one wrong label cannot decide. */
const LOG_LEAST_POSTERIOR = -20;

/** The log density of each row; an outlier counts only as far below the rest as chance might put a row. */
function logLikelihoods(density: Density, rows: Sample): Float64Array {
  const logs = density.logDensities(rows);
  const floor = median(logs) - 15 - 2 * density.dimension;
  return logs.map((log) => Math.max(log, floor));
}

/** log P(own class | x) of the rows of each class in turn. */
function logPosteriors(densities: readonly Density[], { training, heldOut }: Fold, rows: Sample): Float64Array {
  const joints = densities.map((density, index) => {
    const logPrior = Math.log(totalWeight(training[index]));
    return density.logDensities(rows).map((log) => log + logPrior);
  });
  const owners = heldOut.flatMap(({ size }, index): number[] => new Array(size).fill(index));
  return Float64Array.from(owners, (owner, row) => {
    const evidence = joints.reduce((total, joint) => logAdd(total, joint[row]), -Infinity);
    return logAdd(LOG_LEAST_POSTERIOR, joints[owner][row] - evidence);
  });
}

/**
 * The mean log likelihood of the held-out rows under the densities of each fold, plus the `logSlope` of their warps.
 * With several classes it is that of their labels, which is what a classifier is judged by. NaN without folds.
 */
export function heldOutScore(folds: readonly Fold[], densities: readonly Density[][], logSlope: number): number {
  let [total, weight] = [0, 0];
  folds.forEach((fold, index) => {
    const [rows, own] = [joinSamples(fold.heldOut), densities[index]];
    const logs = own.length > 1 ? logPosteriors(own, fold, rows) : logLikelihoods(own[0], rows);
    total += rows.weights ? dot(rows.weights, logs) : sum(logs);
    weight += totalWeight(rows);
  });
  return total / weight + (densities[0]?.length === 1 ? logSlope : 0);
}
