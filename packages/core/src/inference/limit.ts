import type { Matrix } from "../numeric/matrix.ts";
import { findRoot } from "../numeric/roots.ts";
import { standardNormalCdf, standardNormalQuantile } from "../numeric/standard-normal.ts";
import { added } from "./information.ts";
import { simplexMinimum } from "./simplex.ts";
import type { Surface } from "./surface.ts";

/** A parameter that has grown by this much in its logarithm has reached its limit. */
const AT_LIMIT = 15;

/**
 * The cutoff for the upper end of a parameter whose limit is another family, as Student's df. Samples that point past
 * the limit are refused, and with them go the misses of the lower end. Where the limit lies D standard errors beyond the
 * true value, a share Φ(D) of samples is fitted and Φ(D) − Φ(z) miss that way, so the upper end takes the rest of α Φ(D).
 */
export function limitCutoff({ deviance }: Surface, axes: Matrix, index: number, level: number): number {
  const origin = axes.map(() => 0);
  const atLimit = (point: readonly number[]): number =>
    deviance(axes.reduce((total, axis, at) => added(total, axis, point[at]), origin).with(index, AT_LIMIT));
  const distance = Math.sqrt(atLimit(simplexMinimum(atLimit, origin, 1, 1e-3)));
  const [alpha, z] = [1 - level, standardNormalQuantile((1 + level) / 2)];
  const excess = (root: number): number => {
    const fitted = standardNormalCdf(distance - root);
    return standardNormalCdf(-root) + Math.max(0, fitted - (1 - alpha / 2)) - alpha * fitted;
  };
  return (distance > z ? findRoot(excess, 0, z, 1e-6) || z : z) ** 2;
}
