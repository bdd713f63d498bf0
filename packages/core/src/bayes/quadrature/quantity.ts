// The distribution of any smooth quantity under a lattice's density. Along one axis the log weight and the
// quantity are interpolated, and the weight is integrated up to where the quantity crosses a level. Across the
// other axes that partial weight is smooth, so their plain sum keeps the accuracy of the trapezoid rule.
import { range, sum } from "../../numeric/arrays.ts";
import type { Vector } from "../../numeric/matrix.ts";
import { findRoot } from "../../numeric/roots.ts";
import { once } from "../../once.ts";
import type { Marginal } from "../belief.ts";
import { type Axis, axisBetween } from "./axis.ts";
import { frameAt, type LogDensity } from "./frame.ts";
import { cellKey, integrate, type Node, shifted } from "./lattice.ts";

/** An unbroken run of nodes along one axis. */
interface Line {
  readonly logWeights: readonly number[];
  readonly levels: readonly number[];
}

/** The polynomial through the six values nearest to the step from `index` to the next, at a fraction of that step. */
function interpolate(values: readonly number[], index: number, fraction: number): number {
  const first = Math.max(0, Math.min(index - 2, values.length - 6));
  const end = Math.min(values.length, first + 6);
  let total = 0;
  for (let i = first; i < end; i++) {
    let term = values[i] - values[index];
    for (let j = first; j < end; j++) if (j !== i) term *= (index + fraction - j) / (i - j);
    total += term;
  }
  return values[index] + total;
}

function weightAt({ logWeights }: Line, index: number, fraction: number): number {
  const ceiling = Math.max(logWeights[index], logWeights[index + 1]) + 1;
  return Math.exp(Math.min(ceiling, interpolate(logWeights, index, fraction)));
}

/** The weight from a node to a fraction of the way to the next, by Gauss's three-point rule. */
function weightUpTo(line: Line, index: number, fraction: number): number {
  const at = (offset: number): number => weightAt(line, index, (fraction * (1 + offset * Math.sqrt(0.6))) / 2);
  return (fraction * (5 * at(-1) + 8 * at(0) + 5 * at(1))) / 18;
}

/** The lines along the axis on which the quantity changes most. */
function linesOf(nodes: readonly Node[], levels: readonly number[]): Line[] {
  const places = new Map<number, number>();
  nodes.forEach(({ cell }, at) => {
    if (Number.isFinite(levels[at])) places.set(cellKey(cell), at);
  });
  const usable = [...places.values()];
  const beside = (at: number, axis: number, steps: number): number | undefined =>
    places.get(cellKey(shifted(nodes[at].cell, axis, steps)));
  const changes = nodes[0].cell.map((_, axis) =>
    sum(usable.map((at) => Math.exp(nodes[at].logWeight) * Math.abs(levels[beside(at, axis, 1) ?? at] - levels[at]))),
  );
  const axis = changes.indexOf(Math.max(...changes));
  return usable
    .filter((at) => beside(at, axis, -1) === undefined)
    .map((start) => {
      const run: number[] = [];
      for (let at: number | undefined = start; at !== undefined; at = beside(at, axis, 1)) run.push(at);
      return { logWeights: run.map((at) => nodes[at].logWeight), levels: run.map((at) => levels[at]) };
    });
}

/** The weight below a level, and its derivative; both as shares of the whole. */
function measure(lines: readonly Line[]): (level: number) => { below: number; density: number } {
  const steps = lines.map((line) => range(line.levels.length - 1).map((index) => weightUpTo(line, index, 1)));
  const total = sum(steps.map(sum));
  return (level) => {
    let [below, density] = [0, 0];
    lines.forEach((line, at) => {
      const { levels } = line;
      for (let index = 0; index + 1 < levels.length; index++) {
        const startsBelow = levels[index] <= level;
        if (startsBelow === levels[index + 1] <= level) {
          if (startsBelow) below += steps[at][index];
          continue;
        }
        const excess = (fraction: number): number =>
          (fraction === 1 ? levels[index + 1] : interpolate(levels, index, fraction)) - level;
        const crossing = findRoot(excess, 0, 1);
        const part = weightUpTo(line, index, crossing);
        below += startsBelow ? part : steps[at][index] - part;
        density +=
          (weightAt(line, index, crossing) * 0.02) / Math.abs(excess(crossing + 0.01) - excess(crossing - 0.01));
      }
    });
    return { below: Math.min(1, Math.max(0, below / total)), density: density / total };
  };
}

/** The distribution of a quantity with these values at the nodes. It is interpolated along `axis`, where it is smoothest. */
export function quantityOn(nodes: readonly Node[], values: readonly number[], axis: Axis): Marginal {
  const levels = values.map(axis.toFree);
  const finite = levels.filter(Number.isFinite);
  const [lowest, highest] = [finite.reduce((a, b) => Math.min(a, b)), finite.reduce((a, b) => Math.max(a, b))];
  const average = (term: (value: number) => number): number =>
    sum(nodes.map(({ logWeight }, at) => Math.exp(logWeight) * term(values[at])));
  const mean = values[0] + average((value) => value - values[0]);
  const measured = once(() => measure(linesOf(nodes, levels)));
  const at = (level: number): { below: number; density: number } => {
    if (!(level >= lowest && level < highest)) return { below: level >= highest ? 1 : 0, density: 0 };
    return measured()(level);
  };
  return {
    mean,
    variance: average((value) => (value - mean) ** 2),
    cdf: (value) => at(axis.toFree(value)).below,
    logDensity(value) {
      const level = axis.toFree(value);
      return Number.isFinite(level) ? Math.log(at(level).density) - axis.logSlope(level) : -Infinity;
    },
    quantile: (p) =>
      axis.fromFree(at(lowest).below >= p ? lowest : findRoot((level) => at(level).below - p, lowest, highest)),
  };
}

/** The distribution of a quantity under a density that peaks at this point, and is of a width not far from 1. */
export function quantityOf(f: LogDensity, peak: Vector, quantity: (point: Vector) => number): Marginal {
  const scales = peak.map(() => 1);
  const { nodes } = integrate(f, frameAt(f, peak, scales));
  const values = nodes.map(({ point }) => quantity(point));
  return quantityOn(nodes, values, axisBetween(-Infinity, Infinity));
}
