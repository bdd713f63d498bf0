// The algebra of the normal-inverse-Wishart: Σ ~ inverse-Wishart(df, scale), and mean ~ N(mean, Σ / kappa).
import type { Moments } from "@densitas/schemas";
import { type Matrix, scaled, squareMatrix, type Vector } from "../numeric/matrix.ts";
import type { MultivariateTParams } from "./multivariate-t.ts";

/** A belief about the mean and covariance of a multivariate normal. */
export type Wishart = {
  readonly mean: Vector;
  /** How many rows the mean is worth. */
  readonly kappa: number;
  readonly df: number;
  readonly scale: Matrix;
  /** Columns that are constant or follow from the others; the belief is over the rest. */
  readonly ignored?: readonly number[];
};

/** How many columns are not ignored. */
export function rankOf({ mean, ignored = [] }: Wishart): number {
  return mean.length - ignored.length;
}

/** The posterior: the scale gains the scatter of the rows, and that of their mean about the prior's. */
export function updateWishart(prior: Wishart, moments: Moments): Wishart {
  const { mean, kappa, df, scale } = prior;
  const { weight, origin, offset, scatter } = moments;
  const gap = mean.map((value, at) => origin[at] - value + offset[at]);
  const priorShare = kappa / (kappa + weight);
  return {
    ...prior,
    // From whichever end counts for more, so that a distant one costs no digits.
    mean: gap.map((step, at) =>
      priorShare < 0.5 ? origin[at] + (offset[at] - priorShare * step) : mean[at] + (weight / (kappa + weight)) * step,
    ),
    kappa: kappa + weight,
    df: df + weight,
    scale: squareMatrix(mean.length, (i, j) => scale[i][j] + scatter[i][j] + weight * priorShare * (gap[i] * gap[j])),
  };
}

/** The density of a new row is Student t with df − rank + 1 degrees of freedom. */
export function wishartPredictive(belief: Wishart): MultivariateTParams {
  const freedom = belief.df - rankOf(belief) + 1;
  return { df: freedom, location: belief.mean, scale: scaled(belief.scale, (1 + 1 / belief.kappa) / freedom) };
}
