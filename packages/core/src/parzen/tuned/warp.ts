import type { SavedWarp } from "@densitas/schemas";
import { TRANSFORMS, type Transform } from "../../density/transformed.ts";
import { DensitasError } from "../../errors.ts";

/** The shared transforms, and those that only the default estimate uses. */
function transformNamed(name: SavedWarp["transform"]): Transform {
  if (name === "none") return { forward: (x) => x, inverse: (y) => y, logSlope: () => 0 };
  if (name === "square-root") {
    return {
      forward: (x) => Math.sign(x) * Math.sqrt(Math.abs(x)),
      inverse: (y) => y * Math.abs(y),
      logSlope: (y) => -Math.log(2 * Math.abs(y)),
    };
  }
  if (name !== "asinh") return TRANSFORMS[name];
  // Straight near zero and logarithmic in both tails. The slope is 1 / cosh y.
  const logSlope = (y: number): number => (Math.abs(y) < 20 ? -Math.log(Math.cosh(y)) : Math.LN2 - Math.abs(y));
  return { forward: Math.asinh, inverse: Math.sinh, logSlope };
}

/** The rising map that a warp describes. */
export function warpOf({ transform, origin, scale }: SavedWarp): Transform {
  if (scale === 0) throw new DensitasError("invalid-parameter", "the scale of a transform must not be 0");
  const { forward, inverse, logSlope } = transformNamed(transform);
  const [sign, logScale] = [Math.sign(scale), Math.log(Math.abs(scale))];
  return {
    forward: (x) => sign * forward((x - origin) / scale),
    inverse: (y) => origin + scale * inverse(sign * y),
    logSlope: (y) => logSlope(sign * y) - logScale,
  };
}

/** The warp that changes nothing. */
export const UNWARPED: SavedWarp = { transform: "none", origin: 0, scale: 1 };
