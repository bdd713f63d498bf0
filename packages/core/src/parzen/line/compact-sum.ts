import type { KernelSum, Side } from "./kernel-sum.ts";
import type { MomentTree } from "./moment-tree.ts";

/** c₀ + c₁t + c₂t² + c₃t³ */
type Cubic = readonly [number, number, number, number];

/** A function that is 0 below −1, a cubic on each side of 0, and constant above 1. */
interface Pieces {
  readonly left: Cubic;
  readonly right: Cubic;
  readonly beyond: number;
}

function cubicAt(cubic: Cubic, t: number): number {
  return cubic[0] + t * (cubic[1] + t * (cubic[2] + t * cubic[3]));
}

/** Σ w f(side (x − value) / radius). A run that lies within one piece is summed exactly by its moments. */
function sumPieces(tree: MomentTree, { left, right, beyond }: Pieces, x: number, radius: number, side: Side): number {
  const smooth = left[1] === right[1] && left[2] === right[2];
  const { values, weights } = tree.tally;
  const stack = [tree];
  let total = 0;
  for (let run = stack.pop(); run; run = stack.pop()) {
    const lowest = side > 0 ? x - run.high : run.low - x;
    const highest = side > 0 ? x - run.low : run.high - x;
    if (highest < -radius) continue;
    if (lowest > radius) total += beyond * run.weight;
    else if (run.isLeaf) {
      for (let index = run.start; index < run.end; index++) {
        const offset = side * (x - values[index]);
        if (offset < -radius) continue;
        total += weights[index] * (offset > radius ? beyond : cubicAt(offset < 0 ? left : right, offset / radius));
      }
    } else if (lowest >= -radius && highest <= radius && (smooth || lowest >= 0 || highest <= 0)) {
      const cubic = highest <= 0 ? left : right;
      const moments = run.moments(4);
      const t = (side * (x - run.centre)) / radius;
      const r = (-side * run.radius) / radius;
      const slope = cubic[1] + t * (2 * cubic[2] + 3 * t * cubic[3]);
      const bend = 2 * cubic[2] + 6 * t * cubic[3];
      total += run.weight * cubicAt(cubic, t);
      total += r * (moments[1] * slope + r * (moments[2] * bend + r * moments[3] * 6 * cubic[3]));
    } else run.pushHalves(stack, true);
  }
  return Math.max(total, 0);
}

/** Sums the kernel a + b |t| + c t² on |t| ≤ 1, where t = (x − value) / radius, in time log N for each point. */
export function compactSum(tree: MomentTree, [a, b, c]: readonly number[], radius: number): KernelSum {
  const density: Pieces = { left: [a, -b, c, 0], right: [a, b, c, 0], beyond: 0 };
  const mass: Pieces = { left: [0.5, a, -b / 2, c / 3], right: [0.5, a, b / 2, c / 3], beyond: 1 };
  const logRadius = Math.log(radius);
  return {
    logDensity: (x) => Math.log(sumPieces(tree, density, x, radius, 1)) - logRadius,
    tail: (x, side) => sumPieces(tree, mass, x, radius, side),
  };
}
