import type { Moments } from "@densitas/schemas";
import { summarizeClasses } from "../classify/class-summaries.ts";
import type { Sample } from "../data/sample.ts";
import { range, sum } from "../numeric/arrays.ts";
import type { Matrix, Vector } from "../numeric/matrix.ts";
import type { Random } from "../numeric/random.ts";
import { weightedPicker } from "../numeric/totals.ts";
import { summarizeMoments } from "../summaries/moments.ts";
import { asMoments } from "../summaries/summary.ts";
import { withScratch } from "../vector/scratch.ts";

/** Options of k-means. */
interface KMeansOptions {
  readonly random: Random;
  /** What each column is multiplied by in distances. */
  readonly scales: Vector;
  /** The most times that the centres move. */
  readonly iterations: number;
}

/** Rows split into parts, none of them empty. */
export interface Clusters {
  /** The part of each row. */
  readonly codes: Uint16Array;
  /** The weight, mean and scatter of each part. */
  readonly parts: readonly Moments[];
}

/** Gives each row to the nearest of these centres, numbered from `first`, if that is nearer than `nearest` says. */
function claimRows(
  { columns }: Sample,
  centres: Matrix,
  first: number,
  scales: Vector,
  nearest: Float64Array,
  codes: Uint16Array,
): void {
  withScratch((scratch) => {
    const stored = centres.map((centre) => scratch.store(centre));
    const [factors, output] = [scratch.store(scales), scratch.block(1)];
    scratch.eachBlock(columns, (block, rows, start) => {
      const { numbers, kernels } = scratch;
      for (let index = 0; index < stored.length; index++) {
        kernels.scaledDistances(block, columns.length, rows, stored[index], factors, output);
        for (let row = start, at = output / 8; row < start + rows; row++, at++) {
          if (numbers[at] >= nearest[row]) continue;
          nearest[row] = numbers[at];
          codes[row] = first + index;
        }
      }
    });
  });
}

/** k-means++: each centre is a row, picked in proportion to its squared distance from those before. */
function spreadCentres(sample: Sample, count: number, scales: Vector, random: Random, codes: Uint16Array): number[][] {
  const { columns, size, weights } = sample;
  const nearest = new Float64Array(size).fill(Infinity);
  const odds = weights?.slice() ?? new Float64Array(size).fill(1);
  const centres: number[][] = [];
  while (centres.length < count && sum(odds) > 0) {
    const picked = weightedPicker(odds, random)();
    const centre = columns.map((column) => column[picked]);
    claimRows(sample, [centre], centres.length, scales, nearest, codes);
    centres.push(centre);
    for (let row = 0; row < size; row++) odds[row] = nearest[row] * (weights ? weights[row] : 1);
  }
  return centres;
}

/** Moves each centre to the mean of its rows, and gives the largest squared move. */
function moveCentres(
  { columns, size, weights }: Sample,
  centres: number[][],
  scales: Vector,
  codes: Uint16Array,
): number {
  const totals = new Float64Array(centres.length);
  for (let row = 0; row < size; row++) totals[codes[row]] += weights ? weights[row] : 1;
  const moves = new Float64Array(centres.length);
  const shifts = new Float64Array(centres.length);
  columns.forEach((values, column) => {
    const [origin] = values;
    shifts.fill(0);
    for (let row = 0; row < size; row++) shifts[codes[row]] += (values[row] - origin) * (weights ? weights[row] : 1);
    centres.forEach((centre, index) => {
      if (totals[index] === 0) return;
      const mean = origin + shifts[index] / totals[index];
      moves[index] += ((mean - centre[column]) * scales[column]) ** 2;
      centre[column] = mean;
    });
  });
  return Math.max(...moves);
}

/**
 * Splits complete rows into `count` parts by weighted k-means from k-means++ starts; into fewer where there
 * are too few distinct rows. It stops once no centre moves by 1% of a scaled unit.
 */
export function kMeans(sample: Sample, count: number, { random, scales, iterations }: KMeansOptions): Clusters {
  const codes = new Uint16Array(sample.size);
  const centres = spreadCentres(sample, count, scales, random, codes);
  const nearest = new Float64Array(sample.size);
  for (let step = 0; step < iterations && moveCentres(sample, centres, scales, codes) > 1e-4; step++) {
    claimRows(sample, centres, 0, scales, nearest.fill(Infinity), codes);
  }
  const found = summarizeClasses(
    sample,
    { codes, classes: range(centres.length) },
    { summarize: summarizeMoments, moments: "joint" },
  );
  const renumbered = range(centres.length).map((code) => found.findIndex(({ label }) => label === code));
  return { codes: codes.map((code) => renumbered[code]), parts: found.map(({ summary }) => asMoments(summary)) };
}
