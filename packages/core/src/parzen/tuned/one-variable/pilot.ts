// The plain Gaussian estimate at each bin, roughly and quickly.
import { countAtMost } from "../../../numeric/totals.ts";
import type { View } from "./view.ts";

/** Kernels are cut off this many widths out. That is only for choosing; the model itself cuts nothing off. */
export const REACH = 5;
const TABLE_STEPS = 256;
const BELL = /* @__PURE__ */ Float64Array.from({ length: 8 * TABLE_STEPS }, (_, at) =>
  Math.exp(-((at / TABLE_STEPS) ** 2) / 2),
);

/** exp(−t² / 2) from a table, within 2e-6. The search needs millions of them, and no more digits. */
export function bell(t: number): number {
  const place = Math.abs(t) * TABLE_STEPS;
  if (!(place < 8 * TABLE_STEPS - 1)) return 0;
  const at = place | 0;
  return BELL[at] + (place - at) * (BELL[at + 1] - BELL[at]);
}

/** Around each centre: Σ w k and Σ w k d, where d is the offset to a value and k = exp(−d² / 2h²). */
export interface Pilot {
  readonly bandwidth: number;
  readonly masses: Float64Array;
  readonly moments: Float64Array;
  /** The geometric mean of the masses. */
  readonly typical: number;
}

/** The plain estimate at each centre, which sharpening and adapting start from. */
export function pilotOf({ centres, images, owners, bins: { weights } }: View, bandwidth: number): Pilot {
  const [masses, moments] = [new Float64Array(centres.length), new Float64Array(centres.length)];
  const inverse = 1 / bandwidth;
  let logTypical = 0;
  for (let bin = 0; bin < centres.length; bin++) {
    const end = countAtMost(images, centres[bin] + REACH * bandwidth);
    for (let at = countAtMost(images, centres[bin] - REACH * bandwidth); at < end; at++) {
      const offset = images[at] - centres[bin];
      const term = weights[owners[at]] * bell(offset * inverse);
      masses[bin] += term;
      moments[bin] += term * offset;
    }
    masses[bin] ||= weights[bin];
    logTypical += weights[bin] * Math.log(masses[bin]);
  }
  return { bandwidth, masses, moments, typical: Math.exp(logTypical) };
}
