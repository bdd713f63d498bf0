// Every kernel has variance 1 on each axis, so a bandwidth means the same for all of them.
import type { KernelName } from "@densitas/schemas";
import { randomBeta, randomNormal } from "d3-random";
import { DensitasError } from "../errors.ts";
import { dot } from "../numeric/arrays.ts";
import { draws, type Random } from "../numeric/random.ts";
import { logGamma } from "../numeric/special.ts";
import { listed, quoted } from "../wording.ts";

/** A kernel that is zero beyond some distance. */
export type CompactName = Exclude<KernelName, "gaussian">;

const KERNEL_NAMES: readonly KernelName[] = ["gaussian", "box", "ball", "epanechnikov", "triangular"];

/** Refuses a name that is not a kernel's. */
export function checkKernel(kernel: KernelName): void {
  if (KERNEL_NAMES.includes(kernel)) return;
  throw new DensitasError("invalid-option", `there is no kernel ${quoted(kernel)}; there are ${listed(KERNEL_NAMES)}`);
}

/** In one dimension a compact kernel is a + b |t| + c t² for |t| ≤ 1. */
export const LINE_SHAPES: Readonly<Record<CompactName, readonly number[]>> = {
  box: [0.5, 0, 0],
  ball: [0.5, 0, 0],
  epanechnikov: [0.75, 0, -0.75],
  triangular: [1, -1, 0],
};

/** How many standard deviations a compact kernel of this many axes reaches; for the box, along an axis. */
export function radiusOf(kernel: CompactName, axes: number): number {
  if (kernel === "box") return Math.sqrt(3);
  if (kernel === "triangular") return Math.sqrt(((axes + 2) * (axes + 3)) / (axes + 1));
  return Math.sqrt(axes + (kernel === "ball" ? 2 : 4));
}

/** ∫ (ρ² − q)^(k/2) dρ from √q to 1: up to a factor, the cone 1 − r with k axes integrated out. */
function coneMarginal(q: number, k: number): number {
  if (k === 0) return 1 - Math.sqrt(q);
  if (q > 0.5) {
    // The recurrence below cancels near the rim, where this hypergeometric series converges fast.
    let series = 1;
    for (let n = 0, term = 1; term > 1e-17; n++) {
      term *= ((n + 0.5) / (n + k / 2 + 2)) * (1 - q);
      series += term;
    }
    return ((1 - q) ** (k / 2 + 1) / (k + 2)) * series;
  }
  let value = k % 2 === 0 ? 1 - Math.sqrt(q) : Math.acosh(Math.max(q, 1e-300) ** -0.5);
  for (let order = 2 - (k % 2); order <= k; order += 2)
    value = ((1 - q) ** (order / 2) - order * q * value) / (order + 1);
  return value;
}

/** A compact kernel is exp(logHeight) shape(q) where q = (distance / radius)² is at most 1. */
export interface Profile {
  readonly radius: number;
  readonly logHeight: number;
  shape(q: number): number;
}

/** The profile of a compact kernel over `shown` axes, with `hidden` more integrated out. */
export function profileOf(kernel: CompactName, shown: number, hidden: number): Profile {
  const axes = shown + hidden;
  const radius = radiusOf(kernel, axes);
  if (kernel === "box") return { radius, logHeight: -shown * Math.log(2 * radius), shape: () => 1 };
  const logScale = -shown * Math.log(Math.sqrt(Math.PI) * radius);
  if (kernel === "triangular") {
    const logHeight = logScale + Math.log(axes + 1) + logGamma(axes / 2 + 1) - logGamma(hidden / 2 + 1);
    return { radius, logHeight, shape: (q) => coneMarginal(q, hidden) };
  }
  const power = (kernel === "ball" ? 0 : 1) + hidden / 2;
  const logHeight = logScale + logGamma(power + shown / 2 + 1) - logGamma(power + 1);
  // `**` is slow, so the usual powers do without it.
  if (power === 0) return { radius, logHeight, shape: () => 1 };
  return { radius, logHeight, shape: power === 1 ? (q) => 1 - q : (q) => (1 - q) ** power };
}

/** Draws points from a kernel of this many axes. */
export function kernelNoise(kernel: KernelName, axes: number, random: Random): () => Float64Array {
  const normal = randomNormal.source(random)();
  if (kernel === "gaussian") return () => draws(axes, normal);
  const radius = radiusOf(kernel, axes);
  if (kernel === "box") return () => draws(axes, () => radius * (2 * random() - 1));
  // The cone's distance is Beta(d, 2); for (1 − r²)ᵖ the squared distance is Beta(d / 2, p + 1).
  const beta = randomBeta.source(random);
  const squared = beta(axes / 2, kernel === "ball" ? 1 : 2);
  const distance = kernel === "triangular" ? beta(axes, 2) : () => Math.sqrt(squared());
  return () => {
    const direction = draws(axes, normal);
    const length = (radius * distance()) / Math.sqrt(dot(direction, direction));
    return direction.map((part) => part * length);
  };
}
