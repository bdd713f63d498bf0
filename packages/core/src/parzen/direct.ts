// The sum over every kernel, a block of centres at a time: cost N × M, in any dimension.
import { allWithin } from "../data/missing.ts";
import { type Scorer, scoreSample, withBlock } from "../density/scorer.ts";
import type { Matrix } from "../numeric/matrix.ts";
import { LOG_ROOT_TWO_PI } from "../numeric/standard-normal.ts";
import { once } from "../once.ts";
import { rowPairs } from "../vector/row-pairs.ts";
import { type Scratch, STRIDE, withScratch } from "../vector/scratch.ts";
import { type CompactName, profileOf } from "./kernels.ts";
import { type Metric, metricOf } from "./metric.ts";
import { type Centres, type Windows, weightOf } from "./windows.ts";

/** Changes the squared distances from a point to the centres from `start`, before they are summed. */
type Mask = (point: number, start: number, distances: number) => void;

/** Centres that are taken at a time: every point reads them, so they must stay in the fastest cache. */
const CENTRE_ROWS = 256;
/** Up to this many bandwidths from the first centre, whitening before subtracting costs under 1e-9. */
const SAFE_EXTENT = 1e5;

/** Copies the rows of a block to `points`, one after another. */
function transpose({ numbers }: Scratch, block: number, dimension: number, rows: number, points: number): void {
  for (let row = 0, at = points / 8; row < rows; row++) {
    for (let axis = 0; axis < dimension; axis++) numbers[at++] = numbers[(block + axis * STRIDE) / 8 + row];
  }
}

/** The log of a sum of Gaussian kernels, kept beside its largest exponent so that it never underflows. */
function gaussianScorer(centres: Centres, metric: Metric, mask?: Mask): Scorer {
  const { columns, weights } = centres;
  const [dimension, size] = [columns.length, columns[0].length];
  const constant = -Math.log(weightOf(centres)) - metric.logVolume - metric.rank * LOG_ROOT_TWO_PI;
  // All the terms that are dropped together make less than 1e-10 of the sum.
  const depth = 23.1 + Math.log(size);
  const logWeights = new Float64Array(Math.ceil(size / 8) * 8).fill(-Infinity, size);
  if (weights) logWeights.set(weights.map(Math.log));
  return (scratch) => {
    const measure = metric.measure(scratch);
    return (input, rows, output) =>
      withScratch(() => {
        const [block, points] = [scratch.block(dimension), scratch.block(dimension)];
        const [heights, totals, distances] = [scratch.block(1), scratch.block(2), scratch.block(1)];
        const { numbers, kernels } = scratch;
        transpose(scratch, input, dimension, rows, points);
        numbers.fill(-Number.MAX_VALUE, totals / 8, totals / 8 + 2 * rows);
        for (let row = 0; row < rows; row++) numbers[totals / 8 + 2 * row + 1] = 0;
        for (let start = 0; start < size; start += CENTRE_ROWS) {
          const count = Math.min(CENTRE_ROWS, size - start);
          scratch.loadBlock(columns, start, count, block);
          scratch.load(logWeights, start, Math.ceil(count / 8) * 8, heights);
          for (let row = 0; row < rows; row++) {
            measure(block, count, points + 8 * row * dimension, distances);
            mask?.(row, start, distances);
            kernels.addGaussians(distances, count, heights, depth, totals + 16 * row);
          }
        }
        for (let row = 0, at = totals / 8; row < rows; row++, at += 2) {
          numbers[output / 8 + row] = numbers[at] + Math.log(numbers[at + 1]) + constant;
        }
      });
  };
}

/** At each centre, the log of the Gaussian estimate without that centre's own kernel; the rest keep their weights. */
export function othersLogDensities(centres: Centres, metric: Metric): Float64Array {
  const results = new Float64Array(centres.columns[0].length);
  return withScratch((scratch) => {
    let first = 0;
    const score = gaussianScorer(centres, metric, (point, start, distances) => {
      const own = first + point - start;
      if (own >= 0 && own < CENTRE_ROWS) scratch.numbers[distances / 8 + own] = Infinity;
    })(scratch);
    const output = scratch.block(1);
    scratch.eachBlock(centres.columns, (block, rows, start) => {
      first = start;
      score(block, rows, output);
      scratch.unload(output, rows, results, start);
    });
    return results;
  });
}

/** Whitens the centres once and each point once, so that a pair costs d steps and not d² / 2. */
function whitenedScorer(centres: Centres, metric: Metric, whitening: Matrix): Scorer {
  const { length } = centres.columns;
  const [origin, pairs] = [centres.columns.map((column) => column[0]), rowPairs(whitening, "full")];
  const whiten: Scorer = (scratch) => {
    const [middle, matrix] = [scratch.store(origin), scratch.store(pairs)];
    return (input, rows, output) =>
      scratch.kernels.project(input, length, rows, middle, matrix, length, scratch.spare(length), output);
  };
  const columns = scoreSample({ columns: centres.columns, size: centres.columns[0].length }, length, whiten);
  if (!columns.every((column) => allWithin(column, -SAFE_EXTENT, SAFE_EXTENT))) {
    return gaussianScorer(centres, metric);
  }
  const plain = gaussianScorer({ ...centres, columns }, { ...metric, measure: metricOf(1, length).measure });
  return (scratch) => {
    const [move, score] = [whiten(scratch), plain(scratch)];
    return withBlock(length + 1, (input, rows, output, moved) => {
      move(input, rows, moved);
      score(moved, rows, output);
    });
  };
}

function compactScorer(windows: Windows, kernel: CompactName, metric: Metric): Scorer {
  const { columns, weights, hidden = 0 } = windows;
  const [dimension, size] = [columns.length, columns[0].length];
  const { radius, logHeight, shape } = profileOf(kernel, metric.rank, hidden);
  const constant = logHeight - metric.logVolume - Math.log(weightOf(windows));
  // The box lies within the ball through its corners, which rules out most centres at little cost.
  const limit = radius * radius * (kernel === "box" ? metric.rank * (1 + 1e-9) : 1);
  const offset = new Float64Array(dimension);
  const inBox = (numbers: Float64Array, point: number, centre: number): boolean => {
    for (let axis = 0; axis < dimension; axis++) {
      offset[axis] = numbers[point + axis] - columns[axis][centre];
      if (Math.abs(metric.whitened(offset, axis)) > radius) return false;
    }
    return true;
  };
  return (scratch) => {
    const measure = metric.measure(scratch);
    return (input, rows, output) =>
      withScratch(() => {
        const [block, points, distances] = [scratch.block(dimension), scratch.block(dimension), scratch.block(1)];
        const { numbers } = scratch;
        const sums = scratch.view(output, rows).fill(0);
        transpose(scratch, input, dimension, rows, points);
        for (let start = 0; start < size; start += CENTRE_ROWS) {
          const count = Math.min(CENTRE_ROWS, size - start);
          scratch.loadBlock(columns, start, count, block);
          for (let row = 0, point = points; row < rows; row++, point += 8 * dimension) {
            measure(block, count, point, distances);
            for (let index = 0, at = distances / 8; index < count; index++, at++) {
              if (!(numbers[at] <= limit) || (kernel === "box" && !inBox(numbers, point / 8, start + index))) continue;
              sums[row] += shape(numbers[at] / limit) * (weights ? weights[start + index] : 1);
            }
          }
        }
        for (let row = 0; row < rows; row++) sums[row] = Math.log(sums[row]) + constant;
      });
  };
}

/** Scores by summing every kernel. What it needs is worked out when it is first used. */
export function directScorer(windows: Windows, metric: Metric): Scorer {
  const { kernel } = windows;
  const scorer = once(() => {
    if (kernel !== "gaussian") return compactScorer(windows, kernel, metric);
    return metric.whitening ? whitenedScorer(windows, metric, metric.whitening) : gaussianScorer(windows, metric);
  });
  return (scratch) => scorer()(scratch);
}
