import { range } from "../numeric/arrays.ts";

/** The four-point Lobatto rule and its seven-point Kronrod extension. Both have the ends, so no kink hides there. */
const NODES = [-1, -0.816496580927726, -0.4472135954999579, 0, 0.4472135954999579, 0.816496580927726, 1];
const COARSE = [1 / 6, 0, 5 / 6, 0, 5 / 6, 0, 1 / 6];
const FINE = [11 / 210, 72 / 245, 125 / 294, 16 / 35, 125 / 294, 72 / 245, 11 / 210];
/** The line is x = centre + scale sinh(u), with u this far past the outermost marks. */
const REACH = 25;
const MAX_DEPTH = 40;
const MAX_PANELS = 2000;

/**
 * Integrates several functions over the whole line, halving each panel until its two rules agree within the
 * tolerance. `marks` are points, in any order, between which the functions hide no peak. The integrand is given
 * points and the length that each stands for in u, and returns the values of each function times those lengths.
 */
export function integrateLine(
  integrand: (points: Float64Array, lengths: Float64Array) => Float64Array[],
  marks: readonly number[],
  tolerance: number,
): number[] {
  const sorted = [...new Set(marks)].sort((a, b) => a - b);
  const centre = sorted[sorted.length >> 1];
  const scale = (sorted[(3 * sorted.length) >> 2] - sorted[sorted.length >> 2]) / 2 || 1;
  const inner = sorted.map((mark) => Math.asinh((mark - centre) / scale));
  const [first, last] = [inner[0], inner[inner.length - 1]];
  const ends = [first - REACH, first - 2, ...inner, last + 2, last + REACH];
  let panels = range(ends.length - 1).map((at) => [(ends[at] + ends[at + 1]) / 2, (ends[at + 1] - ends[at]) / 2]);
  const totals: number[] = [];
  for (let depth = 0; panels.length > 0; depth++) {
    const [points, lengths] = [new Float64Array(7 * panels.length), new Float64Array(7 * panels.length)];
    for (let at = 0; at < points.length; at++) {
      const [middle, half] = panels[Math.floor(at / 7)];
      const growth = Math.exp(middle + half * NODES[at % 7]);
      points[at] = centre + (scale * (growth - 1 / growth)) / 2;
      lengths[at] = (scale * (growth + 1 / growth)) / 2;
    }
    const values = integrand(points, lengths);
    const final = depth === MAX_DEPTH || panels.length > MAX_PANELS;
    panels = panels.flatMap(([middle, half], panel) => {
      const rule = (weights: readonly number[], cells: Float64Array): number =>
        half * weights.reduce((total, weight, node) => total + weight * cells[7 * panel + node], 0);
      const fine = values.map((cells) => rule(FINE, cells));
      if (!final && values.some((cells, index) => Math.abs(rule(COARSE, cells) - fine[index]) > tolerance)) {
        return [-1, 1].map((side) => [middle + (side * half) / 2, half / 2]);
      }
      fine.forEach((area, index) => {
        totals[index] = (totals[index] ?? 0) + area;
      });
      return [];
    });
  }
  return totals;
}
