import type { SavedMultivariateT } from "@densitas/schemas";
import type { Columns } from "../data/convert.ts";
import { type Density, defineDensity } from "../density/density.ts";
import { type Scorer, withBlock } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { checkedWhitening, gaussian, ignoredAmong } from "../gaussian/multivariate-normal.ts";
import { distanceScorer, partialDistanceScorer } from "../gaussian/scorers.ts";
import { pick, range } from "../numeric/arrays.ts";
import { type Matrix, submatrix, type Vector, type Whitening } from "../numeric/matrix.ts";
import { randomSource, type Seed } from "../numeric/random.ts";
import { logBeta, logGamma } from "../numeric/special.ts";
import { drawLanes } from "../vector/random-lanes.ts";
import { STRIDE } from "../vector/scratch.ts";

/** The parameters of a multivariate Student t. Its covariance is scale × df / (df − 2). */
export interface MultivariateTParams {
  readonly df: number;
  readonly location: Vector;
  readonly scale: Matrix;
}

/** A Student t density of several variables. */
export interface MultivariateT extends Density<MultivariateTParams> {
  /** Columns that are constant or follow from the others; the density is over the rest. */
  readonly ignored: readonly number[];
  /** Of the scale matrix. */
  readonly whitening: Whitening;
  marginal(kept: readonly number[]): MultivariateT;
  draw(count: number, seed?: Seed): Columns;
}

/** log Γ(a + step) − log Γ(a), through the beta function, which does not cancel where a is large. */
export function logRising(a: number, step: number): number {
  return step === 0 ? 0 : logGamma(step) - logBeta(a, step);
}

function studentConstant(df: number, dimension: number): number {
  return logRising(df / 2, dimension / 2) - (dimension * Math.log(Math.PI * df)) / 2;
}

/** log p(x) = log Γ((ν + d) / 2) − log Γ(ν / 2) − log |πνΣ| / 2 − (ν + d) log(1 + distance² / ν) / 2 */
function studentScorer({ df, location }: MultivariateTParams, whitening: Whitening): Scorer {
  const { rank, logDeterminant } = whitening;
  const distances = distanceScorer(location, whitening);
  const constant = studentConstant(df, rank) - logDeterminant / 2;
  return (scratch) => {
    const measure = distances(scratch);
    return (input, rows, output) => {
      measure(input, rows, output);
      scratch.kernels.affine(output, rows, 1 / df, 0, output);
      scratch.kernels.logarithmsOfOnePlus(output, rows, output);
      scratch.kernels.affine(output, rows, -(df + rank) / 2, constant, output);
    };
  };
}

/** The same over the cells that each row has, which keep the degrees of freedom. */
function incompleteStudentScorer({ df, location }: MultivariateTParams, whitening: Whitening): Scorer {
  const distances = partialDistanceScorer(location, whitening);
  let constants: number[] | undefined;
  return (scratch) => {
    constants ??= range(whitening.rank + 1).map((count) => studentConstant(df, count));
    const [byCount, measure] = [constants, distances(scratch)];
    return withBlock(3, (input, rows, output, terms) => {
      measure(input, rows, terms);
      scratch.kernels.affine(terms, rows, 1 / df, 0, terms);
      scratch.kernels.logarithmsOfOnePlus(terms, rows, terms);
      const { numbers } = scratch;
      for (let row = 0, at = terms / 8; row < rows; row++, at++) {
        const count = numbers[at + (2 * STRIDE) / 8];
        numbers[output / 8 + row] = byCount[count] - (numbers[at + STRIDE / 8] + (df + count) * numbers[at]) / 2;
      }
    });
  };
}

/** The multivariate Student t over the columns not ignored. A whitening of the scale matrix, if at hand, saves factoring it. */
export function multivariateT(
  params: MultivariateTParams,
  ignored: readonly number[] = [],
  whitening: Whitening = checkedWhitening({ mean: params.location, covariance: params.scale }, ignored),
): MultivariateT {
  const { df, location, scale } = params;
  if (!(df > 0 && df < Infinity)) {
    throw new DensitasError("invalid-parameter", `multivariate-t: df must be a number above 0, not ${df}`);
  }
  return defineDensity({
    kind: "multivariate-t",
    dimension: location.length,
    params,
    ignored,
    whitening,
    scorer: studentScorer(params, whitening),
    incompleteScorer: incompleteStudentScorer(params, whitening),
    marginal: (kept: readonly number[]) =>
      multivariateT({ df, location: pick(location, kept), scale: submatrix(scale, kept) }, ignoredAmong(ignored, kept)),
    // x = location + z √(ν / χ²ᵥ), with z ~ N(0, scale).
    draw(count: number, seed?: Seed): Columns {
      const random = randomSource(seed);
      const centred = gaussian({ mean: location.map(() => 0), covariance: scale }, ignored, whitening);
      const { columns } = centred.draw(count, random);
      const stretches = drawLanes(count, random, (lanes) =>
        lanes.exp(lanes.affine(lanes.logGamma(df / 2), -0.5, Math.log(df / 2) / 2)),
      );
      columns.forEach((cells, at) => {
        const centre = location[at];
        for (let row = 0; row < count; row++) cells[row] = centre + stretches[row] * cells[row];
      });
      return { columns };
    },
    toJSON: (): SavedMultivariateT => ({ kind: "multivariate-t", params, ignored }),
  });
}
