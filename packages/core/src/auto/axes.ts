// Each column is standardised, and for some members also warped toward a normal shape within classes.
import type { SavedBlend } from "@densitas/schemas";
import type { Sample } from "../data/sample.ts";
import { range, sum } from "../numeric/arrays.ts";
import { median } from "../numeric/median.ts";

/** How one column is standardised and warped. */
export type Axis = SavedBlend["axes"][number];

const POWERS = [-1, -0.5, 0, 0.5, 1.5, 2, 2.5, 3];
/** The gain in log-likelihood that a power other than 1 must bring. */
const LEAST_GAIN = 2;
/** Standardised values stop here, so that the squares of their cubes stay finite. */
const FARTHEST = 1e30;
/** Training values are rounded to steps of 1 / this, so that ties break alike in any units. */
const GRID = 2 ** 32;

/** (x − centre) / scale */
export function standardize(x: number, { centre, scale }: Axis): number {
  return Math.max(-FARTHEST, Math.min(FARTHEST, (x - centre) / scale));
}

/** The Yeo-Johnson transform: ((1 + z)ᵖ − 1) / p above 0, and its mirror image with the power 2 − p below. */
export function yeoJohnson(z: number, power: number): number {
  if (power === 1) return z;
  const own = z < 0 ? 2 - power : power;
  const base = 1 + Math.abs(z);
  if (own === 0) return Math.sign(z) * Math.log(base);
  // Powers are halves of whole numbers, for which a root and products are far quicker than `**`.
  const root = Math.sqrt(base);
  let raised = 1;
  for (let half = Math.abs(2 * own); half > 0; half--) raised *= root;
  return (Math.sign(z) * ((own < 0 ? 1 / raised : raised) - 1)) / own;
}

/** The log-likelihood, up to a constant, of normal classes with one variance after warping by this power. */
function warpedLikelihood(classes: readonly Float64Array[], power: number, logSlopes: number): number {
  let [scatter, count] = [0, 0];
  for (const values of classes) {
    const origin = yeoJohnson(values[0], power);
    let total = 0;
    let squares = 0;
    for (let row = 0; row < values.length; row++) {
      const gap = yeoJohnson(values[row], power) - origin;
      total += gap;
      squares += gap * gap;
    }
    scatter += squares - total ** 2 / values.length;
    count += values.length;
  }
  return (power - 1) * logSlopes - (count / 2) * Math.log(scatter / count + 1e-9);
}

/** Centres on the median, scales by the mean distance from it, and takes the likeliest power. */
function fitAxis(given: readonly Float64Array[]): Axis {
  const classes = given.map((cells) => cells.filter((cell) => !Number.isNaN(cell))).filter(({ length }) => length > 0);
  const all = new Float64Array(classes.flatMap((cells) => [...cells]));
  const { length } = all;
  const centre = length > 0 ? median(all) : 0;
  const gaps = all.map((value) => Math.abs(value - centre)).sort();
  // The farthest hundredth is left out, so that a wild value does not flatten the rest.
  const near = gaps.subarray(0, Math.floor(0.99 * length));
  const scale = sum(near) / near.length || sum(gaps) / length;
  const axis = { centre, scale: scale || Math.abs(centre) || 1, power: 1 };
  if (!scale) return axis;
  const values = classes.map((cells) => cells.map((cell) => standardize(cell, axis)));
  const logSlopes = sum(values.map((own) => sum(own.map((z) => Math.sign(z) * Math.log1p(Math.abs(z))))));
  let best = warpedLikelihood(values, 1, logSlopes) + LEAST_GAIN;
  for (const power of POWERS) {
    const likelihood = warpedLikelihood(values, power, logSlopes);
    if (likelihood > best + 1e-6) [best, axis.power] = [likelihood, power];
  }
  return axis;
}

/** The axis of each column. */
export function fitAxes(classes: readonly Sample[]): Axis[] {
  return range(classes[0].columns.length).map((column) => fitAxis(classes.map(({ columns }) => columns[column])));
}

/** Training rows on these axes. */
export function onAxes(sample: Sample, axes: readonly Axis[], warped: boolean): Sample {
  const columns = sample.columns.map((cells, column) => {
    const axis = axes[column];
    const power = warped ? axis.power : 1;
    const moved = new Float64Array(cells.length);
    for (let row = 0; row < cells.length; row++) {
      moved[row] = yeoJohnson(Math.round(standardize(cells[row], axis) * GRID) / GRID, power);
    }
    return moved;
  });
  return { columns, size: sample.size, weights: sample.weights };
}
