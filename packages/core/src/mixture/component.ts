// The likelihood of a mixture has no maximum: a component can shrink onto one value for ever. One that gets
// narrower than the gaps between the values where it sits has collapsed, and is held at about that width.
import type { Moments } from "@densitas/schemas";
import { LEAST_SHARE, shrink } from "../gaussian/shrink.ts";
import { sum } from "../numeric/arrays.ts";
import { type Matrix, squareMatrix, type Vector, type Whitening, whiten } from "../numeric/matrix.ts";
import { countAtMost } from "../numeric/totals.ts";
import { covarianceOf, meanOf } from "../summaries/moments.ts";

/** One normal of a mixture. */
export interface Component {
  readonly weight: number;
  readonly mean: Vector;
  readonly covariance: Matrix;
  readonly whitening: Whitening;
  /** Once it has collapsed: what is added to each of its variances from then on. */
  readonly held?: Vector;
}

/** What keeps the components of one fit sound. */
export interface Setting {
  /** The distinct values of each column, ascending. */
  readonly levels: readonly Float64Array[];
  /** Of all the rows, and positive definite over the columns not ignored. */
  readonly covariance: Matrix;
  readonly ignored: readonly number[];
  /** Added to every covariance, where the rows' own is singular. */
  readonly prior?: Matrix;
}

/** Half the gap from the value nearest to x to its closer neighbour. Gaps in the last digits are noise. */
function leastWidth(levels: Float64Array, x: number): number {
  if (levels.length < 2) return 0;
  const above = Math.min(Math.max(countAtMost(levels, x), 1), levels.length - 1);
  const at = x - levels[above - 1] < levels[above] - x ? above - 1 : above;
  const gap = Math.min(
    at > 0 ? levels[at] - levels[at - 1] : Infinity,
    at + 1 < levels.length ? levels[at + 1] - levels[at] : Infinity,
  );
  return Math.max(gap / 2, 1e-14 * Math.abs(x));
}

function soundComponent(setting: Setting, weight: number, mean: Vector, own: Matrix, before?: Vector): Component {
  const { levels, ignored, prior } = setting;
  const floors = mean.map((value, i) => (ignored.includes(i) ? 0 : leastWidth(levels[i], value) ** 2));
  const narrow = floors.map((floor, i) => before?.[i] || (own[i][i] < floor * (1 - 1e-6) ? floor : 0));
  const widened = (held?: Vector): Matrix =>
    held || prior
      ? squareMatrix(mean.length, (i, j) => own[i][j] + (prior?.[i][j] ?? 0) + (held && i === j ? held[i] : 0))
      : own;
  let held = narrow.some((variance) => variance > 0) ? narrow : undefined;
  let covariance = widened(held);
  let whitening = whiten(covariance, ignored);
  if (!whitening) {
    // It lies flat along some slant, so every column is held.
    held = narrow.map((variance, i) => variance || Math.max(floors[i], LEAST_SHARE * own[i][i]));
    covariance = widened(held);
    whitening = whiten(covariance, ignored);
    if (!whitening) ({ covariance, whitening } = shrink(covariance, setting.covariance, LEAST_SHARE, ignored));
  }
  return { weight, mean, covariance, whitening, held };
}

/** The M-step: the components that these moments describe. */
export function maximization(
  setting: Setting,
  parts: readonly Moments[],
  before: readonly Component[] = [],
): Component[] {
  const total = sum(parts.map(({ weight }) => weight));
  return parts.map((part, index) => {
    const own = covarianceOf(part);
    return soundComponent(setting, part.weight / total, meanOf(part), own, before[index]?.held);
  });
}
