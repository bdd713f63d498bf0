// The scales on which the default estimate may smooth. The nearer one makes the data to a normal, the wider
// the kernels can be, and so the less noise is left.
import type { SavedWarp } from "@densitas/schemas";
import { type Tally, tallyQuantiles } from "../../data/tally.ts";
import type { Bins } from "./bins.ts";
import { resolutionAt } from "./ties.ts";
import { warpOf } from "./warp.ts";

/** The ends of the values that are possible; infinite where there is none. */
export interface Bounds {
  readonly low: number;
  readonly high: number;
}

/** A warp, and the walls at which kernels are reflected. */
export interface Scale extends Bounds {
  readonly warp: SavedWarp;
  /** Taken off the log likelihood, for what was fitted to all the values and so is not left out with one. */
  readonly penalty: number;
}

/** Zero or one is a bound only if it lies within this many ranges of the values; farther off no kernel reaches it. */
const BOUND_REACH = 3;
const PARAMETER_PENALTY = 2;
/** The centres and widths that an asinh may have, in interquartile ranges from the median. */
const ASINH_CENTRES = [-4, -2, -1.4, -1, -0.7, -0.5, -0.25, 0, 0.25, 0.5, 0.7, 1, 1.4, 2, 4];
const ASINH_WIDTHS = [0.0625, 0.125, 0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 4];

/** Values of one sign are bounded at zero, and those from zero to one at both. */
export function boundsOf(values: Float64Array): Bounds {
  const [least, most] = [values[0], values[values.length - 1]];
  const near = (distance: number): boolean => distance >= 0 && distance < BOUND_REACH * (most - least);
  return { low: near(least) ? 0 : -Infinity, high: near(-most) ? 0 : least >= 0 && near(1 - most) ? 1 : Infinity };
}

/** The median and the interquartile range; the whole range where the quartiles are equal. */
export function middleOf({ positions, weights }: Bins): { middle: number; spread: number } {
  const [lower, middle, upper] = tallyQuantiles({ values: positions, weights, total: 1 }, [0.25, 0.5, 0.75]);
  return { middle, spread: upper - lower || positions[positions.length - 1] - positions[0] };
}

/** The log likelihood of one measurement, up to a constant, if the warped values are normal. */
export function normality({ positions, weights }: Bins, warp: SavedWarp): number {
  const { forward, logSlope } = warpOf(warp);
  const first = forward(positions[positions.length >> 1]);
  let [mean, square, slopes] = [0, 0, 0];
  for (let bin = 0; bin < positions.length; bin++) {
    const y = forward(positions[bin]);
    mean += weights[bin] * (y - first);
    square += weights[bin] * (y - first) ** 2;
    slopes += weights[bin] * logSlope(y);
  }
  return slopes - Math.log(square - mean * mean) / 2;
}

/** The asinh that makes the values most nearly normal. It tames heavy tails and, off centre, skew either way. */
function fittedAsinh(bins: Bins, middle: number, spread: number): SavedWarp {
  const warps = ASINH_CENTRES.flatMap((centre) =>
    ASINH_WIDTHS.map(
      (width): SavedWarp => ({ transform: "asinh", origin: middle + centre * spread, scale: width * spread }),
    ),
  );
  const scores = warps.map((warp) => normality(bins, warp) || -Infinity);
  return warps[scores.indexOf(Math.max(...scores))];
}

/** The transforms that start at a bound. Each starts just outside it, so that the density on the bound is finite. */
function boundedWarps({ values }: Tally, { positions }: Bins, { low, high }: Bounds): SavedWarp[] {
  const margin = (value: number, position: number, bound: number): number =>
    Math.max(Math.abs(position - bound) / (value === bound ? 1 : 1000), bound * 1e-15, 1e-300);
  const below = margin(values[0], positions[0], low);
  const above = margin(values[values.length - 1], positions[positions.length - 1], high);
  const powers = (origin: number, scale: number): SavedWarp[] =>
    (["log", "cube-root", "square-root"] as const).map((transform) => ({ transform, origin, scale }));
  if (low !== 0) return high === 0 ? powers(above, -1) : [];
  if (high !== 1) return powers(-below, 1);
  return [{ transform: "probit", origin: -below, scale: 1 + below + above }, ...powers(-below, 1)];
}

/** The scales whose only walls are the bounds. The first is the data's own. */
export function openScales(own: Tally, bins: Bins, bounds: Bounds): Scale[] {
  const { middle, spread } = middleOf(bins);
  const warps: SavedWarp[] = [{ transform: "none", origin: middle, scale: spread }, ...boundedWarps(own, bins, bounds)];
  return [
    ...warps.map((warp) => ({ ...bounds, warp, penalty: 0 })),
    { ...bounds, warp: fittedAsinh(bins, middle, spread), penalty: PARAMETER_PENALTY },
  ];
}

/** Where the values would end if their density stopped abruptly: one typical gap past the last, or at a near bound. */
function edgeAt(values: Float64Array, index: number, inward: number, bound: number): number {
  const gap = (values[index + 4 * inward] - values[index]) / 4;
  const edge = values[index] - ((inward * resolutionAt(values, index)) / 2 || gap);
  return inward * (edge - bound) < 4 * Math.abs(gap) ? bound : edge;
}

/** The scales for a density that stops abruptly at one end of the values or at both, as a Pareto or a uniform does. */
export function edgeScales({ values }: Tally, bins: Bins, bounds: Bounds): Scale[] {
  if (values.length < 5 || bins.count < 20) return [];
  const { middle, spread } = middleOf(bins);
  const [low, high] = [edgeAt(values, 0, 1, bounds.low), edgeAt(values, values.length - 1, -1, bounds.high)];
  const walled = (walls: Bounds, warp: SavedWarp): Scale => {
    const fitted = Number(walls.low !== bounds.low) + Number(walls.high !== bounds.high);
    return { ...walls, warp, penalty: fitted * PARAMETER_PENALTY };
  };
  const flat = walled({ low, high }, { transform: "none", origin: middle, scale: spread });
  return [
    walled({ ...bounds, low }, { transform: "asinh", origin: low, scale: spread }),
    walled({ ...bounds, high }, { transform: "asinh", origin: high, scale: spread }),
    ...(flat.penalty > 0 ? [flat] : []),
  ];
}
