import type { Bandwidth } from "@densitas/schemas";
import { DensitasError } from "../errors.ts";
import { checkedWhitening } from "../gaussian/multivariate-normal.ts";
import { dot, pick, range, sum } from "../numeric/arrays.ts";
import { type Matrix, multiply, submatrix, type Vector } from "../numeric/matrix.ts";
import { once } from "../once.ts";
import { rowPairs } from "../vector/row-pairs.ts";
import type { Scratch } from "../vector/scratch.ts";
import { counted } from "../wording.ts";

/** Writes the squared distance, in bandwidths, from the point at an address to each row of a block. */
type Measure = (block: number, rows: number, point: number, output: number) => void;

/** Distance as a bandwidth measures it. An axis of bandwidth 0 is ignored. */
export interface Metric {
  /** How many axes are not ignored. */
  readonly rank: number;
  /** The log of the volume of a cube one bandwidth wide. */
  readonly logVolume: number;
  /** The kernel's standard deviation on each axis. */
  readonly sds: Vector;
  /** Set where the bandwidth is a matrix H: a lower-triangular W with W H Wᵀ = I. */
  readonly whitening?: Matrix;
  /** It subtracts before it scales, so that large offsets cost no digits. */
  measure(scratch: Scratch): Measure;
  /** One coordinate of an offset, in bandwidths. */
  whitened(offset: ArrayLike<number>, axis: number): number;
  /** The offset for this noise, which has one number for each axis that is not ignored. */
  colored(noise: ArrayLike<number>): number[];
}

/** Whether a bandwidth is a covariance matrix. */
export function isMatrix(bandwidth: Bandwidth): bandwidth is Matrix {
  return Array.isArray(bandwidth) && Array.isArray(bandwidth[0]);
}

/** The bandwidth of these columns alone. */
export function bandwidthAmong(bandwidth: Bandwidth, kept: readonly number[]): Bandwidth {
  if (typeof bandwidth === "number") return bandwidth;
  return isMatrix(bandwidth) ? submatrix(bandwidth, kept) : pick(bandwidth, kept);
}

function diagonalMetric(sds: Vector): Metric {
  if (!sds.every((sd) => sd === 0 || (typeof sd === "number" && sd > 1e-300 && sd < 1e300))) {
    throw new DensitasError("invalid-parameter", "a bandwidth must be a number between 1e-300 and 1e300");
  }
  const used = range(sds.length).filter((axis) => sds[axis] > 0);
  const scales = sds.map((sd) => (sd > 0 ? 1 / sd : 0));
  const places = sds.map((_, axis) => used.indexOf(axis));
  return {
    rank: used.length,
    logVolume: sum(pick(sds, used).map(Math.log)),
    sds,
    measure(scratch) {
      const stored = scratch.store(scales);
      return (block, rows, point, output) =>
        scratch.kernels.scaledDistances(block, sds.length, rows, point, stored, output);
    },
    whitened: (offset, axis) => offset[axis] * scales[axis],
    colored: (noise) => sds.map((sd, axis) => (sd > 0 ? sd * noise[places[axis]] : 0)),
  };
}

function fullMetric(covariance: Matrix): Metric {
  const axes = range(covariance.length);
  const ignored = axes.filter((axis) => covariance[axis][axis] === 0);
  const used = axes.filter((axis) => covariance[axis][axis] !== 0);
  const { matrix, logDeterminant, rank } = checkedWhitening({ mean: axes, covariance }, ignored);
  const pairs = rowPairs(matrix, "lower-triangular");
  const root = once(() => covariance.map((row) => pick(multiply(matrix, row), used)));
  return {
    rank,
    logVolume: logDeterminant / 2,
    whitening: matrix,
    sds: axes.map((axis) => Math.sqrt(covariance[axis][axis])),
    measure(scratch) {
      const stored = scratch.store(pairs);
      const spare = scratch.reserve(8 * axes.length);
      return (block, rows, point, output) =>
        scratch.kernels.mahalanobis(block, axes.length, rows, point, stored, spare, output);
    },
    whitened: (offset, axis) => dot(matrix[axis], offset),
    colored: (noise) => root().map((row) => dot(row, noise)),
  };
}

/** Checks a bandwidth for data of this many columns, and gives its metric. */
export function metricOf(bandwidth: Bandwidth, dimension: number): Metric {
  if (typeof bandwidth === "number") return diagonalMetric(range(dimension).map(() => bandwidth));
  if (bandwidth.length !== dimension) {
    const given = counted(bandwidth.length, isMatrix(bandwidth) ? "row" : "value");
    throw new DensitasError(
      "shape-mismatch",
      `the bandwidth has ${given}, but the data has ${counted(dimension, "column")}`,
    );
  }
  return isMatrix(bandwidth) ? fullMetric(bandwidth) : diagonalMetric(bandwidth);
}
