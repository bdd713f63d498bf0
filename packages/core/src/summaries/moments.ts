import type { Moments, Variable } from "@densitas/schemas";
import { columnName, type Sample } from "../data/sample.ts";
import { DensitasError } from "../errors.ts";
import { pick, range } from "../numeric/arrays.ts";
import { scaled, squareMatrix, submatrix } from "../numeric/matrix.ts";
import { blockRows, type Scratch, STRIDE, withScratch } from "../vector/scratch.ts";

/** Moments that grow block by block, in scratch memory. */
export interface MomentsAccumulator {
  /** Adds a block of finite values. `weights` is the address of a column of them, or 0 for none. */
  add(block: number, rows: number, weights: number, stride?: number): void;
  /** Whether the means are finite, as they are unless a cell was not. */
  finite(): boolean;
  result(): Moments;
}

/** Starts empty moments of this many columns. */
export function accumulateMoments(scratch: Scratch, dimension: number): MomentsAccumulator {
  // As in simd/moments.ts: 2 weights, then 5 totals for each column (centre, sum, squares, min, max), then the products.
  const length = 2 + 5 * dimension + dimension ** 2;
  const address = scratch.reserve(length);
  const first = address / 8;
  scratch.numbers.fill(0, first, first + length);
  const total = (column: number, field: number): number => scratch.numbers[first + 2 + 5 * column + field];
  return {
    add(block, rows, weights, stride = STRIDE) {
      scratch.kernels.addMoments(block, stride, dimension, rows, weights, address, scratch.spare(dimension));
    },
    finite() {
      for (let at = 0; at < dimension; at++) if (!Number.isFinite(total(at, 1))) return false;
      return true;
    },
    result() {
      const { numbers } = scratch;
      const [weight, products] = [numbers[first], first + 2 + 5 * dimension];
      const [centre, sums, squares, min, max] = range(5).map((field) => range(dimension).map((at) => total(at, field)));
      const gap = sums.map((sum) => sum && sum / weight);
      const scatter = squareMatrix(dimension, (i, j) => {
        if (i === j) return squares[i] < Infinity ? Math.max(0, squares[i] - sums[i] * gap[i]) : Infinity;
        return i > j
          ? numbers[products + i * dimension + j] - sums[i] * gap[j]
          : numbers[products + j * dimension + i] - sums[j] * gap[i];
      });
      const origin = centre.map((value, at) => value + gap[at]);
      const offset = gap.map((value, at) => value - (origin[at] - centre[at]));
      return { kind: "moments", weight, origin, offset, scatter, min, max };
    },
  };
}

type Rows = Pick<Sample, "columns" | "weights">;

/** Adds the rows to new moments, block by block, for as long as `goOn` holds. */
function accumulateRows(
  scratch: Scratch,
  { columns, weights }: Rows,
  goOn: (moments: MomentsAccumulator) => boolean,
): MomentsAccumulator {
  const loaded = weights ? [...columns, weights] : columns;
  const size = columns[0].length;
  const stretch = blockRows(loaded.length);
  const moments = accumulateMoments(scratch, columns.length);
  const block = scratch.block(loaded.length);
  for (let start = 0; start < size && goOn(moments); start += stretch) {
    const rows = Math.min(stretch, size - start);
    scratch.loadBlock(loaded, start, rows, block);
    moments.add(block, rows, weights ? block + columns.length * STRIDE : 0);
  }
  return moments;
}

/** The moments of a sample that has at least one row and no missing cell. */
export function summarizeMoments(sample: Rows): Moments {
  return withScratch((scratch) => accumulateRows(scratch, sample, () => true).result());
}

/** The moments of rows that were not searched for missing cells; undefined at the first cell that is not finite. */
export function momentsIfComplete(sample: Rows): Moments | undefined {
  return withScratch((scratch) => {
    const moments = accumulateRows(scratch, sample, ({ finite }) => finite());
    return moments.finite() ? moments.result() : undefined;
  });
}

/** The moments of both sets of rows together: the scatters add, with that of the two means. */
export function mergeMoments(a: Moments, b: Moments): Moments {
  const weight = a.weight + b.weight;
  const share = b.weight / weight;
  const gap = a.origin.map((origin, i) => b.origin[i] - origin + (b.offset[i] - a.offset[i]));
  return {
    kind: "moments",
    weight,
    origin: a.origin,
    offset: a.offset.map((offset, i) => offset + share * gap[i]),
    scatter: squareMatrix(
      gap.length,
      (i, j) => a.scatter[i][j] + b.scatter[i][j] + a.weight * share * (gap[i] * gap[j]),
    ),
    min: a.min.map((least, i) => Math.min(least, b.min[i])),
    max: a.max.map((most, i) => Math.max(most, b.max[i])),
  };
}

/** The moments of these columns alone. */
export function selectMoments(moments: Moments, kept: readonly number[]): Moments {
  const [origin, offset, min, max] = [moments.origin, moments.offset, moments.min, moments.max].map((values) =>
    pick(values, kept),
  );
  return { ...moments, origin, offset, scatter: submatrix(moments.scatter, kept), min, max };
}

/** The moments of a column in all classes together; undefined where it is empty. */
export function overAllClasses(moments: readonly (Moments | undefined)[]): Moments | undefined {
  const seen = moments.filter((own) => own !== undefined);
  return seen.length > 0 ? seen.reduce(mergeMoments) : undefined;
}

/** Whether the moments of one column are of two values or more. */
export function varies(moments?: Moments): boolean {
  return moments !== undefined && moments.min[0] < moments.max[0];
}

/** The weighted mean of each column. */
export function meanOf({ origin, offset }: Moments): number[] {
  return origin.map((value, index) => value + offset[index]);
}

/** The maximum-likelihood covariance: scatter over N. */
export function covarianceOf({ scatter, weight }: Moments): number[][] {
  return scaled(scatter, 1 / weight);
}

/** The columns whose values are all equal. The extremes tell exactly; a rounded variance would not. */
export function constantColumns({ min, max }: Moments): number[] {
  return range(min.length).filter((index) => min[index] === max[index]);
}

/** Refuses columns whose squares lie outside what a double holds. */
export function checkSpread(moments: Moments, variables?: readonly Variable[]): void {
  moments.scatter.forEach((row, index) => {
    const variance = row[index] / moments.weight;
    if (moments.min[index] === moments.max[index] || (variance > 1e-290 && variance < 1e300)) return;
    const size = variance < 1 ? "small" : "large";
    const message = `the spread of ${columnName(variables, index)} is too ${size} to square; use other units`;
    throw new DensitasError("out-of-range", message, { column: variables?.[index]?.name });
  });
}
