// The trapezoid rule on an even lattice. For a smooth density its error falls faster than any power of the step.
import { DensitasError } from "../../errors.ts";
import { sum } from "../../numeric/arrays.ts";
import type { Vector } from "../../numeric/matrix.ts";
import { type Frame, type LogDensity, pointAt } from "./frame.ts";

/** The lattice spreads until the weight has fallen by this much, in logs. */
const DEPTH = 22;
/** Lattice coordinate s stands at z = REACH sinh(s / REACH): even steps near the peak, long ones in a heavy tail. */
const REACH = 3;
/** The most nodes that a refinement may bring. */
const MOST_NODES = 70_000;
/** The lattice is fine enough when every other node alone gives the integral to this; all of them then do far better. */
const AGREEMENT = 3e-3;
/** Cells are numbered in this base, which leaves room for any lattice of MOST_NODES. */
const BASE = 2 ** 17;

/** One point of a lattice. */
export interface Node {
  /** Its whole-number position along each axis. */
  readonly cell: Vector;
  readonly point: Vector;
  /** The log of its share of the integral. */
  readonly logWeight: number;
}

/** A density as weights on nodes. */
export interface Lattice {
  readonly nodes: readonly Node[];
  /** The log of the density's integral. */
  readonly logIntegral: number;
  /** By what share the integral differs at twice the step. */
  readonly disagreement: number;
}

/** A number that is different for each cell. */
export function cellKey(cell: Vector): number {
  return cell.reduce((key, index) => key * BASE + index, 0);
}

/** The cell so many steps along an axis. */
export function shifted(cell: Vector, axis: number, steps: number): Vector {
  return cell.with(axis, cell[axis] + steps);
}

/** The nodes at `stride` times the step. */
export function everyNth(nodes: readonly Node[], stride: number): Node[] {
  return nodes.filter(({ cell }) => cell.every((index) => index % stride === 0));
}

/** Spreads from the centre, neighbour by neighbour, so that the nodes follow a curved or skewed density. */
function flood(f: LogDensity, frame: Frame, step: number): Lattice | undefined {
  const cells: Vector[] = [frame.centre.map(() => 0)];
  const seen = new Set([0]);
  const found: Node[] = [];
  let peak = -Infinity;
  for (const cell of cells) {
    if (cells.length > MOST_NODES) return undefined;
    const angles = cell.map((index) => (index * step) / REACH);
    const point = pointAt(
      frame,
      angles.map((angle) => REACH * Math.sinh(angle)),
    );
    const logWeight = f(point) + sum(angles.map((angle) => Math.log(step * Math.cosh(angle))));
    if (!Number.isFinite(logWeight)) continue;
    found.push({ cell, point, logWeight });
    peak = Math.max(peak, logWeight);
    if (logWeight < peak - DEPTH) continue;
    for (let side = 0; side < 2 * cell.length; side++) {
      const next = shifted(cell, side >> 1, side & 1 ? 1 : -1);
      if (seen.size < seen.add(cellKey(next)).size) cells.push(next);
    }
  }
  const logTotal = peak + Math.log(sum(found.map(({ logWeight }) => Math.exp(logWeight - peak))));
  // Beyond a cliff a node holds nothing, and would only spoil interpolation.
  const nodes = found
    .filter(({ logWeight }) => logWeight > peak - 3 * DEPTH)
    .map((node) => ({ ...node, logWeight: node.logWeight - logTotal }));
  const coarse = sum(everyNth(nodes, 2).map(({ logWeight }) => Math.exp(logWeight))) * 2 ** frame.axes.length;
  const logVolume = sum(frame.axes.map((axis, k) => Math.log(Math.abs(axis[k]))));
  return { nodes, logIntegral: logTotal + logVolume, disagreement: Math.abs(coarse - 1) };
}

/** Whether the step was fine enough. */
export function isSettled(lattice: Lattice): boolean {
  return lattice.disagreement < AGREEMENT;
}

/** Integrates a density of one to three coordinates, shortening the step until the result settles or the nodes run out. */
export function integrate(f: LogDensity, frame: Frame): Lattice {
  const dimension = frame.axes.length;
  let best: Lattice | undefined;
  for (let step = [1 / 8, 1 / 3, 1 / 2][dimension - 1]; !best || !isSettled(best); step /= 4 ** (1 / dimension)) {
    if (best && 4 * best.nodes.length > MOST_NODES) break;
    const finer = flood(f, frame, step);
    if (!finer?.nodes.length) break;
    best = finer;
  }
  if (!best)
    throw new DensitasError("no-convergence", "the posterior is too diffuse to integrate; give a firmer prior");
  return best;
}
