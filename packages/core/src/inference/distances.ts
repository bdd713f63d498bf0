import type { Tally } from "../data/tally.ts";

/** What a test of fit needs of a model. */
export interface Curve {
  cdf(x: number): number;
  survival(x: number): number;
  quantile(p: number): number;
}

/** How far data lies from a model. */
export interface Distances {
  /** Kolmogorov-Smirnov: the largest gap between the two distribution functions. */
  readonly ks: number;
  /** Anderson-Darling: n ∫ (Fₙ − F)² / (F (1 − F)) dF. */
  readonly ad: number;
}

/** Probabilities that underflow count as this, which keeps the statistic finite. */
const LEAST_PROBABILITY = 1e-300;

/** The distances from a continuous model, with weights as frequencies. */
export function distances({ values, weights, total }: Tally, model: Curve): Distances {
  // A value on an end of the support, as the fitted ends of the uniform are, would make A² infinite. It is left out.
  const first = values[0] === model.quantile(0) ? 1 : 0;
  const last = values.length - (values[values.length - 1] === model.quantile(1) ? 2 : 1);
  const skipped = first * weights[0];
  const inside = total - skipped - (last < values.length - 1 ? weights[last + 1] : 0);
  let [below, ks, logs] = [0, 0, 0];
  for (let index = 0; index < values.length; index++) {
    const cdf = model.cdf(values[index]);
    const weight = weights[index];
    ks = Math.max(ks, cdf - below / total, (below + weight) / total - cdf);
    if (index >= first && index <= last) {
      // A² = −n − Σ ((2i − 1) log Fᵢ + (2n + 1 − 2i) log(1 − Fᵢ)) / n, summed over the ranks i that this value takes.
      const rank = (2 * (below - skipped) + weight) / inside;
      const survival = cdf < 0.999 ? 1 - cdf : model.survival(values[index]);
      const logCdf = Math.log(Math.max(cdf, LEAST_PROBABILITY));
      logs += weight * (1 + rank * logCdf + (2 - rank) * Math.log(Math.max(survival, LEAST_PROBABILITY)));
    }
    below += weight;
  }
  return { ks, ad: Math.max(0, -logs) };
}

/**
 * The distances for data in cells, taken at the edges between them. `fitted` is the model's cdf at each edge; `basis`
 * is the cdf that gives the edges their weights in A².
 */
export function cellDistances(
  counts: ArrayLike<number>,
  total: number,
  fitted: ArrayLike<number>,
  basis: ArrayLike<number>,
): Distances {
  let [below, ks, ad] = [0, 0, 0];
  for (let edge = 0; edge < fitted.length; edge++) {
    below += counts[edge];
    const gap = below / total - fitted[edge];
    const share = ((basis[edge + 1] ?? 1) - (basis[edge - 1] ?? 0)) / 2;
    ks = Math.max(ks, Math.abs(gap));
    ad += (total * gap ** 2 * share) / Math.max(basis[edge] * (1 - basis[edge]), 0.1 / total);
  }
  return { ks, ad };
}

/** The distances between two censored curves with these gaps. They have no A², so the largest gap stands for both. */
export function largestGap(gaps: readonly number[]): Distances {
  const ks = gaps.reduce((most, gap) => Math.max(most, Math.abs(gap)), 0);
  return { ks, ad: ks };
}
