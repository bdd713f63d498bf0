import type { SavedMultivariateNormal } from "@densitas/schemas";
import type { Columns } from "../data/convert.ts";
import { type Density, defineDensity } from "../density/density.ts";
import { DensitasError } from "../errors.ts";
import { pick } from "../numeric/arrays.ts";
import { type Matrix, multiply, submatrix, type Vector, type Whitening, whiten } from "../numeric/matrix.ts";
import { randomSource, type Seed } from "../numeric/random.ts";
import { correlatedDraws } from "./draws.ts";
import { incompleteNormalScorer, normalScorer } from "./scorers.ts";

/** The parameters of a multivariate normal. */
export interface MultivariateNormalParams {
  readonly mean: Vector;
  readonly covariance: Matrix;
}

/** A normal density of several variables. */
export interface MultivariateNormal extends Density<MultivariateNormalParams> {
  /** Columns that are constant or follow from the others; the density is over the rest. */
  readonly ignored: readonly number[];
  readonly whitening: Whitening;
  marginal(kept: readonly number[]): MultivariateNormal;
  draw(count: number, seed?: Seed): Columns;
}

/** Checks a mean and a covariance, and whitens the covariance. */
export function checkedWhitening(
  { mean, covariance }: MultivariateNormalParams,
  ignored: readonly number[],
): Whitening {
  const refuse = (message: string): DensitasError => new DensitasError("invalid-parameter", message);
  const fits = (row: Vector): boolean => row?.length === mean.length && row.every(Number.isFinite);
  if (!mean?.length || !fits(mean)) throw refuse("the mean must be a list of finite numbers");
  if (covariance?.length !== mean.length || !covariance.every(fits)) {
    throw refuse(`the covariance must be ${mean.length} by ${mean.length} finite numbers, to match the mean`);
  }
  const sds = covariance.map((row, i) => Math.sqrt(row[i]));
  if (covariance.some((row, i) => row.some((cell, j) => Math.abs(cell - covariance[j][i]) > 1e-9 * sds[i] * sds[j]))) {
    throw refuse("the covariance must be symmetric");
  }
  if (ignored.some((column) => column >= mean.length)) throw refuse("an ignored column lies past the last one");
  const whitening = whiten(covariance, ignored);
  if (!whitening) throw refuse("the covariance must be positive definite");
  return whitening;
}

/** Where the ignored columns stand among those kept. */
export function ignoredAmong(ignored: readonly number[], kept: readonly number[]): number[] {
  return ignored.map((column) => kept.indexOf(column)).filter((index) => index >= 0);
}

/** N(mean, covariance) over the columns not ignored. */
export function gaussian(
  params: MultivariateNormalParams,
  ignored: readonly number[] = [],
  whitening: Whitening = checkedWhitening(params, ignored),
): MultivariateNormal {
  const { mean, covariance } = params;
  return defineDensity({
    kind: "multivariate-normal",
    dimension: mean.length,
    params,
    ignored,
    whitening,
    scorer: normalScorer(mean, whitening),
    incompleteScorer: incompleteNormalScorer(mean, whitening),
    marginal: (kept: readonly number[]) =>
      gaussian({ mean: pick(mean, kept), covariance: submatrix(covariance, kept) }, ignoredAmong(ignored, kept)),
    draw(count: number, seed?: Seed): Columns {
      // Σ Wᵀ is a root of Σ that also gives each ignored column its value from the others.
      const root = covariance.map((row) => multiply(whitening.matrix, row));
      return { columns: correlatedDraws(mean, root, count, randomSource(seed)) };
    },
    toJSON: (): SavedMultivariateNormal => ({ kind: "multivariate-normal", params, ignored }),
  });
}
