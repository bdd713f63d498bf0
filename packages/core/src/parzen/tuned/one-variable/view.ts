import { dot } from "../../../numeric/arrays.ts";
import { medianGap } from "../../rules/spread.ts";
import type { Bins } from "../bins.ts";
import { middleOf, type Scale } from "../scales.ts";
import { warpOf } from "../warp.ts";

/** Kernels this many bin widths wide hide the bins: what ripple is left is about 1e-4. */
const LEAST_WIDTH = 0.7;

/** The bins as they lie on one scale. */
export interface View {
  readonly scale: Scale;
  readonly bins: Bins;
  /** The warped positions, and the log slope of the warp at each. */
  readonly centres: Float64Array;
  readonly logSlopes: Float64Array;
  /** The least width of each bin's kernel. */
  readonly floors: Float64Array;
  /** The warped walls. */
  readonly walls: readonly [number, number];
  /** The centres with their mirror images in the walls, in ascending order, and the bin that each belongs to. */
  readonly images: Float64Array;
  readonly owners: Int32Array;
  readonly mean: number;
  readonly variance: number;
  /** The smaller of the standard deviation and that of a normal with the same quartiles. */
  readonly spread: number;
  /** Below this bandwidth the bins would show. */
  readonly finest: number;
}

/** These values, between their mirror images in each wall that is finite, and the index that each came from. */
export function mirrored(
  values: Float64Array,
  [low, high]: View["walls"],
): { images: Float64Array; owners: Int32Array } {
  const indices = Array.from(values.keys());
  const [below, above] = [low, high].map((wall) => (Number.isFinite(wall) ? indices.toReversed() : []));
  const images = [
    ...below.map((index) => 2 * low - values[index]),
    ...values,
    ...above.map((index) => 2 * high - values[index]),
  ];
  return { images: new Float64Array(images), owners: new Int32Array([...below, ...indices, ...above]) };
}

/** Warps the bins. */
export function viewOf(bins: Bins, scale: Scale): View {
  const { forward, logSlope } = warpOf(scale.warp);
  const centres = bins.positions.map(forward);
  const logSlopes = centres.map(logSlope);
  const walls = [forward(scale.low), forward(scale.high)] as const;
  const mean = dot(bins.weights, centres);
  const variance = dot(
    bins.weights,
    centres.map((centre) => (centre - mean) ** 2),
  );
  return {
    scale,
    bins,
    centres,
    logSlopes,
    floors: bins.widths.map((width, bin) => LEAST_WIDTH * width * Math.exp(logSlopes[bin])),
    walls,
    ...mirrored(centres, walls),
    mean,
    variance,
    spread: Math.min(Math.sqrt(variance), middleOf({ ...bins, positions: centres }).spread / 1.34),
    finest: medianGap(centres) * (bins.rounded ? LEAST_WIDTH : 1.5),
  };
}
