// The maximum-likelihood moments of normal classes with missing cells, by expectation and maximisation.
import type { IncompleteMoments, Moments } from "@densitas/schemas";
import { range, sum } from "../../numeric/arrays.ts";
import { blend, type Matrix, redundantColumns, squareMatrix, type Whitening, whiten } from "../../numeric/matrix.ts";
import { covarianceOf, meanOf, mergeMoments, varies } from "../../summaries/moments.ts";
import { LEAST_SHARE, pooledShare, shrink, withinCovariance } from "../shrink.ts";
import { expectedMoments } from "./expectation.ts";
import { weightOf } from "./summary.ts";

/** Rows for each column from which the likelihood has a peak, even if hardly any row is complete. */
const AMPLE_ROWS = 10;
/** The tolerance of a shrunk fit, which has no exact answer to reach. */
export const ROUGH_TOLERANCE = 1e-3;
/** A fit that is stopped while it moves by more standard deviations than this gets a note. */
const SETTLED = 1e-6;
const MAX_STEPS = 2000;
/** The steps of a shrunk fit, and the fewest after which any other is given up. */
const LEAST_STEPS = 30;
/** Multiplications after which a large fit stops, once it has had its least number of steps. */
const MAX_WORK = 5e8;

/** The rows of one class, over columns that all vary in some class or between them. */
export interface IncompleteClass {
  readonly summary: IncompleteMoments;
  /** The moments of each column's present cells. */
  readonly present: readonly (Moments | undefined)[];
}

/** What the iteration came to. */
export interface Completion {
  readonly moments: Moments[];
  /** For each class, whether its rows were too few or too flat for a covariance of its own. */
  readonly weak: boolean[];
  /** Whether the same held for all classes together. */
  readonly pooledWeak: boolean;
  readonly converged: boolean;
  /** Where not empty, the fit was broken off: these columns follow from earlier ones. */
  readonly redundant: number[];
}

/** Whether the likelihood of one covariance for these classes can be expected to have a maximum. */
function hasEnoughRows(classes: readonly IncompleteClass[]): boolean {
  const seen = range(classes[0].present.length)
    .map((column) => sum(classes.map(({ present }) => present[column]?.weight ?? 0)))
    .filter((weight) => weight > 0);
  const unseen = classes[0].present.length - seen.length;
  const fullest = ({ missing }: { missing: readonly number[] }): boolean => missing.length === unseen;
  const complete = classes.map(({ summary }) =>
    weightOf({ ...summary, groups: summary.groups.filter(fullest), rows: summary.rows.filter(fullest) }),
  );
  const free = sum(complete.map((weight) => Math.max(0, weight - 1)));
  return free >= seen.length || Math.min(...seen) - classes.length >= AMPLE_ROWS * seen.length;
}

/** Moments of unrelated columns. */
export function unrelated(columns: readonly Moments[], weight: number): Moments {
  const variances = columns.map((column) => column.scatter[0][0] / column.weight);
  const each = (key: "origin" | "offset" | "min" | "max"): number[] => columns.map((column) => column[key][0]);
  const scatter = squareMatrix(columns.length, (i, j) => (i === j ? weight * variances[i] : 0));
  return {
    kind: "moments",
    weight,
    origin: each("origin"),
    offset: each("offset"),
    scatter,
    min: each("min"),
    max: each("max"),
  };
}

/** The largest move of a mean or a covariance, in these standard deviations. */
function distanceMoved(from: Moments, to: Moments, sds: readonly number[]): number {
  let most = 0;
  for (let i = 0; i < sds.length; i++) {
    const move = Math.abs(to.origin[i] - from.origin[i] + (to.offset[i] - from.offset[i]));
    most = Math.max(most, move / sds[i]);
    for (let j = 0; j <= i; j++) {
      most = Math.max(most, Math.abs(to.scatter[i][j] - from.scatter[i][j]) / to.weight / sds[i] / sds[j]);
    }
  }
  return most;
}

function stepLimit(classes: readonly IncompleteClass[]): number {
  const work = classes.map(({ summary: { dimension, groups, rows } }) => {
    const solving = sum(rows.map(({ missing }) => missing.length ** 3 + (missing.length + 20) * dimension));
    return solving + (dimension + 100 * groups.length + rows.length / 8) * dimension ** 2;
  });
  return Math.min(MAX_STEPS, Math.max(LEAST_STEPS, MAX_WORK / sum(work)));
}

/** How to iterate. */
export interface IterationOptions {
  /** Set where all classes have one covariance. */
  readonly shared: boolean;
  /** The move, in standard deviations, below which the iteration stops. */
  readonly tolerance: number;
  /** Set to go on past columns that follow from others. */
  readonly keepRedundant?: boolean;
}

/** Where a column of a class starts. A single cell says nothing of its spread, and none nothing at all. */
function startOf(own: Moments | undefined, total: Moments, rows: number): Moments {
  if (!own) return total;
  if (own.weight > 1 || own.weight >= rows || varies(own)) return own;
  return { ...own, weight: total.weight, scatter: total.scatter };
}

/** Iterates from unrelated columns. `totals` holds the moments of each column over all classes. */
export function expectAndMaximize(
  classes: readonly IncompleteClass[],
  totals: readonly Moments[],
  { shared, tolerance, keepRedundant }: IterationOptions,
): Completion {
  const dimension = totals.length;
  const starts = classes.map(({ summary, present }) => {
    const rows = weightOf(summary);
    return unrelated(
      totals.map((total, column) => startOf(present[column], total, rows)),
      rows,
    );
  });
  const weight = sum(starts.map((start) => start.weight));
  const spread = covarianceOf(unrelated(totals, 1));
  const pooledWeak = !hasEnoughRows(classes);
  const weak = classes.map(
    (member) => !shared && (!hasEnoughRows([member]) || member.present.some((own) => own && !varies(own))),
  );
  const separated = totals.some((_, column) => !classes.some(({ present }) => varies(present[column])));
  const logDeterminants = classes.map(() => Infinity);
  let moments = starts;

  const advance = (index: number, pooled: { covariance: Matrix; whitening: Whitening }): number => {
    const [{ summary, present }, start, before] = [classes[index], starts[index], moments[index]];
    let whitening = shared ? pooled.whitening : weak[index] ? undefined : whiten(covarianceOf(before));
    weak[index] = !whitening;
    whitening ??= shrink(covarianceOf(before), pooled.covariance, pooledShare(dimension, before.weight), []).whitening;
    const expected = expectedMoments(summary, meanOf(before), whitening);
    // The rows say nothing of a column that the class never has, so it stays as it is over all classes.
    const after: Moments = {
      ...start,
      origin: expected.origin.map((value, i) => (present[i] ? value : start.origin[i])),
      offset: expected.offset.map((value, i) => (present[i] ? value : start.offset[i])),
      scatter: squareMatrix(
        dimension,
        (i, j) => (shared || (present[i] && present[j]) ? expected : start).scatter[i][j],
      ),
    };
    moments = moments.with(index, after);
    const sds = range(dimension).map((i) =>
      Math.sqrt(Math.max(after.scatter[i][i] / after.weight, pooled.covariance[i][i])),
    );
    // A determinant that keeps falling shows a covariance on its way to being singular.
    const collapse = Math.abs(whitening.logDeterminant - logDeterminants[index]) / dimension;
    logDeterminants[index] = whitening.logDeterminant;
    return Math.max(distanceMoved(before, after, sds), collapse > ROUGH_TOLERANCE ? collapse : 0);
  };

  const result = (converged: boolean, redundant: number[] = []): Completion => ({
    moments,
    weak,
    pooledWeak,
    converged,
    redundant,
  });
  let moves: number[] = [];
  const rough = (index: number): boolean => weak[index] || pooledWeak;
  for (let step = 0, limit = stepLimit(classes); step < limit; step++) {
    const within = withinCovariance(moments);
    const covariance = pooledWeak
      ? blend(
          within,
          squareMatrix(dimension, (i, j) => (i === j ? within[i][i] : 0)),
          pooledShare(dimension, weight),
        )
      : within;
    const whitening = separated ? undefined : whiten(covariance);
    const redundant =
      whitening || pooledWeak || keepRedundant ? [] : redundantColumns(covarianceOf(moments.reduce(mergeMoments)), []);
    if (redundant.length > 0) return result(false, redundant);
    const pooled = whitening ? { covariance, whitening } : shrink(covariance, spread, LEAST_SHARE, []);
    moves = classes.map((_, index) => advance(index, pooled));
    const allowed = step < LEAST_STEPS ? ROUGH_TOLERANCE : Infinity;
    if (moves.every((move, index) => move <= (rough(index) ? allowed : tolerance))) return result(true);
  }
  return result(moves.every((move, index) => rough(index) || move <= Math.max(tolerance, SETTLED)));
}
