// The algebra of the normal-inverse-Wishart: Σ ~ inverse-Wishart(df, scale), and mean ~ N(mean, Σ / kappa).
import type { Moments } from "@densitas/schemas";
import { type Matrix, scaled, squareMatrix, type Vector } from "../numeric/matrix.ts";
import type { MultivariateTParams } from "./multivariate-t.ts";

/** A belief about the mean and covariance of a multivariate normal. */
export interface WishartParams {
  readonly mean: Vector;
  /** How many rows the mean is worth. */
  readonly kappa: number;
  readonly df: number;
  readonly scale: Matrix;
}

/** Such a belief over the columns that are not ignored. */
export type Wishart = Pick<WishartParams, keyof WishartParams> & { readonly ignored?: readonly number[] };

/** The posterior: the scale gains the scatter of the rows, and that of their mean about the prior's. */
export function updateWishart({ mean, kappa, df, scale }: WishartParams, moments: Moments): WishartParams {
  const { weight, origin, offset, scatter } = moments;
  const gap = mean.map((value, at) => origin[at] - value + offset[at]);
  const priorShare = kappa / (kappa + weight);
  return {
    // From whichever end counts for more, so that a distant one costs no digits.
    mean: gap.map((step, at) =>
      priorShare < 0.5 ? origin[at] + (offset[at] - priorShare * step) : mean[at] + (weight / (kappa + weight)) * step,
    ),
    kappa: kappa + weight,
    df: df + weight,
    scale: squareMatrix(mean.length, (i, j) => scale[i][j] + scatter[i][j] + weight * priorShare * (gap[i] * gap[j])),
  };
}

/** The density of a new row is Student t with df − d + 1 degrees of freedom; d is `rank` where columns are ignored. */
export function wishartPredictive(
  { mean, kappa, df, scale }: WishartParams,
  rank: number = mean.length,
): MultivariateTParams {
  const freedom = df - rank + 1;
  return { df: freedom, location: mean, scale: scaled(scale, (1 + 1 / kappa) / freedom) };
}
