// k-means needs whole rows, so a few steps of EM put each missing cell at its expected value in its class. The
// covariance that this leaves unexplained is kept, and added back to the scatter of every part.

import { incompleteColumns } from "../data/missing.ts";
import { filterRows, type Sample, selectColumns, totalWeight } from "../data/sample.ts";
import { fillMissing } from "../gaussian/incomplete/fill.ts";
import { pooledShare, shrink, withinCovariance } from "../gaussian/shrink.ts";
import { sum } from "../numeric/arrays.ts";
import { blend, type Matrix, squareMatrix, type Vector, type Whitening } from "../numeric/matrix.ts";
import { covarianceOf, meanOf, summarizeMoments } from "../summaries/moments.ts";
import type { ColumnProfile } from "./columns.ts";

const STEPS = 4;

/** Rows without a missing cell. */
export interface FilledClass {
  readonly sample: Sample;
  /** The mean covariance of the cells that were filled in, given the rest of their rows. */
  readonly unexplained?: Matrix;
}

function fill(sample: Sample, mean: Vector, whitening: Whitening): FilledClass {
  const dimension = mean.length;
  const [lower, total] = [new Float64Array(dimension ** 2), totalWeight(sample)];
  const filled = fillMissing(sample, mean, whitening, lower);
  const unexplained = squareMatrix(dimension, (i, j) => lower[Math.max(i, j) * dimension + Math.min(i, j)] / total);
  return { sample: filled, unexplained };
}

/** The start: each missing cell at the mean of its class, with the variance of its class unexplained. */
function fillWithMeans(sample: Sample, index: number, profiles: readonly ColumnProfile[]): FilledClass {
  const own = profiles.map(({ classes }) => classes[index]);
  const total = totalWeight(sample);
  const columns = sample.columns.map((cells, at) => cells.map((cell) => (Number.isNaN(cell) ? own[at].mean : cell)));
  const unexplained = squareMatrix(own.length, (i, j) => (i === j ? (1 - own[i].weight / total) * own[i].variance : 0));
  return { sample: { ...sample, columns }, unexplained };
}

/** A row without any cell says nothing, so it goes, unless the class has no other. */
function withoutEmptyRows(sample: Sample): Sample {
  const told = filterRows(sample, (row) => sample.columns.some((cells) => !Number.isNaN(cells[row])));
  return told.size > 0 ? told : sample;
}

/** The profiled columns of each class, with their missing cells filled in. */
export function fillClasses(given: readonly Sample[], profiles: readonly ColumnProfile[]): FilledClass[] {
  const columns = profiles.map(({ column }) => column);
  const classes = given.map((sample) => withoutEmptyRows(selectColumns(sample, columns)));
  const incomplete = classes.map((sample) => incompleteColumns(sample).length > 0);
  let filled = classes.map((sample, index) =>
    incomplete[index] ? fillWithMeans(sample, index, profiles) : { sample },
  );
  if (!incomplete.includes(true)) return filled;
  const dimension = profiles.length;
  for (let step = 0; step < STEPS; step++) {
    const moments = filled.map(({ sample, unexplained }) => {
      const own = summarizeMoments(sample);
      const added = (i: number, j: number): number => own.scatter[i][j] + own.weight * (unexplained?.[i][j] ?? 0);
      return { ...own, scatter: squareMatrix(dimension, added) };
    });
    const within = withinCovariance(moments);
    const diagonal = squareMatrix(dimension, (i, j) => (i === j ? within[i][i] + 1e-6 * profiles[i].variance : 0));
    const pooled = blend(within, diagonal, pooledShare(dimension, sum(moments.map(({ weight }) => weight))));
    filled = moments.map((own, index) => {
      if (!incomplete[index]) return filled[index];
      const { whitening } = shrink(covarianceOf(own), pooled, Math.max(0.01, pooledShare(dimension, own.weight)), []);
      return fill(classes[index], meanOf(own), whitening);
    });
  }
  return filled;
}
