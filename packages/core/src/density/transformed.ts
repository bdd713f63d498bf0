import type { SavedTransformed, TransformName } from "@densitas/schemas";
import { DensitasError } from "../errors.ts";
import type { Seed } from "../numeric/random.ts";
import { LOG_ROOT_TWO_PI, standardNormalCdf, standardNormalQuantile } from "../numeric/standard-normal.ts";
import { STRIDE } from "../vector/scratch.ts";
import { type Density, defineDensity } from "./density.ts";
import { type Scorer, withBlock } from "./scorer.ts";

/** A rising map y = g(x) onto the whole line. */
export interface Transform {
  /** Infinite at and beyond the ends of its domain. */
  forward(x: number): number;
  inverse(y: number): number;
  /** log g′(x), given y = g(x). */
  logSlope(y: number): number;
}

/** The transforms by name: log takes x > 0, probit 0 < x < 1, and the cube root any x. */
export const TRANSFORMS: Readonly<Record<TransformName, Transform>> = {
  log: { forward: (x) => Math.log(Math.max(x, 0)), inverse: (y) => Math.exp(y), logSlope: (y) => -y },
  "cube-root": { forward: (x) => Math.cbrt(x), inverse: (y) => y * y * y, logSlope: (y) => -Math.log(3 * y * y) },
  probit: {
    forward: (x) => standardNormalQuantile(Math.min(1, Math.max(x, 0))),
    inverse: standardNormalCdf,
    logSlope: (y) => (y * y) / 2 + LOG_ROOT_TWO_PI,
  },
};

/** The density of x, where g(x) has the density `base`. */
export interface Transformed<Base extends Density = Density>
  extends Density<Base["params"] & { transform: TransformName }> {
  readonly base: Base;
  readonly transform: TransformName;
}

function transformedScorer(base: Scorer, name: TransformName): Scorer {
  const { forward, logSlope } = TRANSFORMS[name];
  return (scratch) => {
    const score = base(scratch);
    return withBlock(2, (input, rows, output, moved) => {
      const slopes = moved + STRIDE;
      const [x, y, slope, result] = [input / 8, moved / 8, slopes / 8, output / 8];
      let { numbers } = scratch;
      if (name === "log") scratch.kernels.logarithms(input, rows, moved);
      else for (let row = 0; row < rows; row++) numbers[y + row] = forward(numbers[x + row]);
      for (let row = 0; row < rows; row++) {
        const inside = Number.isFinite(numbers[y + row]);
        numbers[slope + row] = inside ? logSlope(numbers[y + row]) : -Infinity;
        if (!inside) numbers[y + row] = 0;
      }
      for (let row = rows; row % 8 !== 0; row++) numbers[y + row] = 0;
      score(moved, rows, output);
      ({ numbers } = scratch);
      for (let row = 0; row < rows; row++) {
        const value = numbers[result + row] + numbers[slope + row];
        // No density times an endless slope is still no density.
        numbers[result + row] = Number.isNaN(value) ? -Infinity : value;
      }
    });
  };
}

/** p(x) = base(g(x)) g′(x), with each capability that `base` has. */
export function transformed<Base extends Density>(base: Base, transform: TransformName): Transformed<Base> {
  if (base.dimension !== 1 || base.discrete || !Object.hasOwn(TRANSFORMS, transform)) {
    const message = "a transform (log, cube-root or probit) applies to a continuous density of one variable";
    throw new DensitasError("invalid-parameter", message);
  }
  const { forward, inverse } = TRANSFORMS[transform];
  const { cdf, survival, quantile, draw } = base;
  const through = (share: (y: number) => number, atTop: number) => (x: number) => {
    const y = forward(x);
    return y === Infinity ? atTop : y === -Infinity ? 1 - atTop : share(y);
  };
  return defineDensity({
    kind: "transformed",
    dimension: 1,
    params: { ...base.params, transform },
    base,
    transform,
    improper: base.improper,
    scorer: transformedScorer(base.scorer, transform),
    ...(cdf && { cdf: through(cdf, 1) }),
    ...(survival && { survival: through(survival, 0) }),
    ...(quantile && { quantile: (p: number) => inverse(quantile(p)) }),
    ...(draw && {
      draw(count: number, seed?: Seed): Float64Array {
        const drawn = draw(count, seed);
        return (drawn instanceof Float64Array ? drawn : drawn.columns[0]).map(inverse);
      },
    }),
    toJSON: (): SavedTransformed => ({ kind: "transformed", transform, base: base.toJSON() }),
  });
}
