// Three ways to cut the bias of Gaussian windows. Each is still a sum of Gaussian kernels, and each has an exact
// leave-one-out form: a value is predicted by kernels that were placed and sized without it.
import { LOG_ROOT_TWO_PI } from "../../../numeric/standard-normal.ts";
import { countAtMost } from "../../../numeric/totals.ts";
import { bell, type Pilot, pilotOf, REACH } from "./pilot.ts";
import type { View } from "./view.ts";

/**
 * - sharpened: each centre moves toward the mean of the values around it, which undoes the flattening of peaks.
 * - shrunk: all is drawn in toward the mean, so that the variance is kept. Wide kernels then give a normal.
 * - adaptive: widths go as the inverse square root of the density.
 */
export type Smoother = "sharpened" | "shrunk" | "adaptive";

/** How much of the way a sharpened centre moves. A half cancels the leading bias; more does better with few values. */
const SHARPENING = 0.75;

/** The factor by which all is drawn in, so that the variance is that of a new value after `count` of them. */
function shrinkage(variance: number, bandwidth: number, count: number): number {
  return Math.sqrt(((1 + (bandwidth * bandwidth) / variance) * (count - 1)) / (count + 1));
}

function shrunkHeldOut(view: View, bandwidth: number): Float64Array {
  const { centres, images, owners, floors, mean, variance, bins } = view;
  const { weights, leftOut } = bins;
  const sums = new Float64Array(centres.length);
  for (let at = 0; at < images.length; at++) {
    const held = owners[at];
    const [offset, odds] = [centres[held] - mean, leftOut[held] / (1 - leftOut[held])];
    const middle = mean - odds * offset;
    // To draw the kernels in is to push the point out.
    const factor = shrinkage((variance - odds * offset * offset) * (1 + odds), bandwidth, bins.count - 1);
    if (!(factor < Infinity)) continue;
    const point = middle + (images[at] - middle) * factor;
    const reach = REACH * Math.max(bandwidth, floors[held]);
    const end = countAtMost(centres, point + reach);
    for (let bin = countAtMost(centres, point - reach); bin < end; bin++) {
      const rate = 1 / Math.max(bandwidth, floors[bin]);
      const weight = bin === held ? weights[bin] - leftOut[bin] : weights[bin];
      sums[held] += factor * weight * rate * bell((point - centres[bin]) * rate);
    }
  }
  return sums;
}

function pilotedHeldOut(view: View, { bandwidth, masses, moments, typical }: Pilot, adaptive: boolean): Float64Array {
  const { centres, images, owners, floors, bins } = view;
  const { weights, leftOut } = bins;
  const inverse = 1 / bandwidth;
  // What one measurement of each bin adds to the pilot at the centre in hand.
  const [sums, lostMass, lostMoment] = [0, 1, 2].map(() => new Float64Array(centres.length));
  for (let bin = 0; bin < centres.length; bin++) {
    const centre = centres[bin];
    const stretch = adaptive ? Math.max(1, Math.sqrt(typical / masses[bin])) : 1;
    const reach = REACH * Math.max(bandwidth * stretch, floors[bin]);
    const [start, end] = [countAtMost(images, centre - reach), countAtMost(images, centre + reach)];
    for (let at = start; at < end; at++) {
      const offset = images[at] - centre;
      const term = leftOut[owners[at]] * bell(offset * inverse);
      lostMass[owners[at]] += term;
      lostMoment[owners[at]] += term * offset;
    }
    for (let at = start; at < end; at++) {
      const held = owners[at];
      const weight = held === bin ? weights[bin] - leftOut[bin] : weights[bin];
      const mass = masses[bin] - lostMass[held];
      if (!(weight > 0 && mass > 0)) continue;
      const shift = adaptive ? 0 : (SHARPENING * (moments[bin] - lostMoment[held])) / mass;
      const rate = 1 / Math.max(adaptive ? bandwidth * Math.sqrt(typical / mass) : bandwidth, floors[bin]);
      sums[held] += weight * rate * bell((images[at] - centre - shift) * rate);
    }
    for (let at = start; at < end; at++) lostMass[owners[at]] = lostMoment[owners[at]] = 0;
  }
  return sums;
}

/** The log density of x at each bin, when one of its measurements is left out. */
export function heldOutLogDensities(
  view: View,
  smoother: Smoother,
  bandwidth: number,
  pilot: () => Pilot,
): Float64Array {
  const sums =
    smoother === "shrunk" ? shrunkHeldOut(view, bandwidth) : pilotedHeldOut(view, pilot(), smoother === "adaptive");
  return sums.map(
    (total, bin) => Math.log(total / (1 - view.bins.leftOut[bin])) + view.logSlopes[bin] - LOG_ROOT_TWO_PI,
  );
}

/** The kernel of each bin, and the width of a typical one. */
export function kernelsOf(
  view: View,
  smoother: Smoother,
  bandwidth: number,
): { centres: Float64Array; sds: Float64Array; typicalSd: number } {
  const { centres, floors, mean, variance, bins } = view;
  // Widths are rounded to quarter octaves, so that kernels of equal width can be summed by one series.
  const widthAt = (bin: number, stretch: number): number =>
    bandwidth * 2 ** (Math.round(4 * Math.log2(Math.max(stretch, floors[bin] / bandwidth))) / 4);
  if (smoother === "shrunk") {
    const factor = shrinkage(variance, bandwidth, bins.count);
    return {
      centres: centres.map((centre) => mean + (centre - mean) / factor),
      sds: centres.map((_, bin) => widthAt(bin, 1) / factor),
      typicalSd: bandwidth / factor,
    };
  }
  const { masses, moments, typical } = pilotOf(view, bandwidth);
  const adaptive = smoother === "adaptive";
  return {
    centres: adaptive ? centres : centres.map((centre, bin) => centre + (SHARPENING * moments[bin]) / masses[bin]),
    sds: masses.map((mass, bin) => widthAt(bin, adaptive ? Math.sqrt(typical / mass) : 1)),
    typicalSd: bandwidth,
  };
}
