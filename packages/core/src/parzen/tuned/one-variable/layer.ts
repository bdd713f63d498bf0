import type { SavedLayer } from "@densitas/schemas";
import { randomNormal } from "d3-random";
import type { Transform } from "../../../density/transformed.ts";
import { DensitasError } from "../../../errors.ts";
import { sum } from "../../../numeric/arrays.ts";
import type { Random } from "../../../numeric/random.ts";
import { LOG_ROOT_TWO_PI } from "../../../numeric/standard-normal.ts";
import { weightedPicker } from "../../../numeric/totals.ts";
import { type Line, lineOf } from "../../line/line.ts";
import { checkedMetric } from "../../windows.ts";
import { warpOf } from "../warp.ts";

/** Gaussian kernels on a warped scale, between walls: a density of x. */
export interface Layer extends Pick<Line, "logDensity" | "cdf" | "survival" | "grid"> {
  readonly warp: Transform;
  readonly low: number;
  readonly high: number;
  sampler(random: Random): () => number;
  /** The mean of a smooth function of x. */
  expect(f: (x: number) => number): number;
}

/** ∫ f(z) φ(z) dz by Simpson's rule. */
function normalIntegral(f: (z: number) => number, from: number, to: number): number {
  if (!(to > from)) return 0;
  // Where both ends lie far out in the tails, the rule is exact to 1e-8 even with long steps.
  const steps = 2 * Math.ceil((to - from) * (from < -8 && to > 8 ? 1 : 8));
  let total = 0;
  for (let index = 0; index <= steps; index++) {
    const z = from + ((to - from) * index) / steps;
    const density = Math.exp(-(z * z) / 2 - LOG_ROOT_TWO_PI);
    if (density > 0) total += (index % steps === 0 ? 1 : 2 + 2 * (index % 2)) * f(z) * density;
  }
  return (total * (to - from)) / (3 * steps);
}

/** Checks a layer, and gives its functions. */
export function layerOf({ warp: saved, low = -Infinity, high = Infinity, centres, weights, sds }: SavedLayer): Layer {
  const refuse = (need: string): DensitasError =>
    new DensitasError("invalid-parameter", `a layer of kernels needs ${need}`);
  const windows = {
    columns: [new Float64Array(centres)],
    weights: new Float64Array(weights),
    kernel: "gaussian" as const,
  };
  checkedMetric({ ...windows, bandwidth: 1 });
  if (sds.length !== centres.length || !sds.every((sd) => sd > 1e-300 && sd < 1e300))
    throw refuse("a width above 0 for each");
  const warp = warpOf(saved);
  const line = lineOf(windows, 1, new Float64Array(sds));
  const [first, last] = [warp.forward(low), warp.forward(high)];
  const [cutBelow, cutAbove] = [line.cdf(first), line.survival(last)];
  const kept = 1 - cutBelow - cutAbove;
  if (!(kept > 0.01)) throw refuse("its mass between its walls");
  const logKept = Math.log(kept);
  const share = (mass: number): number => Math.min(1, Math.max(0, mass / kept));
  const within = (x: number): number => Math.min(high, Math.max(low, x));
  return {
    warp,
    low,
    high,
    logDensity(x) {
      const y = warp.forward(x);
      return x >= low && x <= high && Number.isFinite(y) ? line.logDensity(y) + warp.logSlope(y) - logKept : -Infinity;
    },
    cdf: (x) => (x <= low ? 0 : x >= high ? 1 : share(line.cdf(warp.forward(x)) - cutBelow)),
    survival: (x) => (x <= low ? 1 : x >= high ? 0 : share(line.survival(warp.forward(x)) - cutAbove)),
    grid: () => line.grid().map((y) => within(warp.inverse(y))),
    sampler(random) {
      const [next, normal] = [weightedPicker(weights, random), randomNormal.source(random)()];
      return () => {
        for (;;) {
          const index = next();
          const y = centres[index] + sds[index] * normal();
          if (y >= first && y <= last) return within(warp.inverse(y));
        }
      };
    },
    expect(f) {
      const integrals = centres.map((centre, index) => {
        const sd = sds[index];
        // Under a log, the square of x peaks 2 sd widths out.
        const reach = Math.min(40, 9 + (saved.transform === "log" || saved.transform === "asinh" ? 2 * sd : 0));
        const [from, to] = [Math.max(-reach, (first - centre) / sd), Math.min(reach, (last - centre) / sd)];
        return weights[index] * normalIntegral((z) => f(warp.inverse(centre + sd * z)), from, to);
      });
      return sum(integrals) / sum(weights) / kept;
    },
  };
}
