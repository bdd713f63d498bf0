// The trapezoid rule on an even lattice. For a smooth density its error falls faster than any power of the step.
import { DensitasError } from "../../errors.ts";
import { sum } from "../../numeric/arrays.ts";
import type { Vector } from "../../numeric/matrix.ts";
import { coordinatesOf, type Frame, type LogDensity, pointAt } from "./frame.ts";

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
  let key = 0;
  for (const index of cell) key = key * BASE + index;
  return key;
}

/** The cell so many steps along an axis. */
export function shifted(cell: Vector, axis: number, steps: number): Vector {
  return cell.with(axis, cell[axis] + steps);
}

/** The nodes at `stride` times the step. */
export function everyNth(nodes: readonly Node[], stride: number): Node[] {
  return nodes.filter(({ cell }) => cell.every((index) => Number.isInteger(index / stride)));
}

/** Spreads from the centre and the outposts, neighbour by neighbour, so that the nodes follow a curved or skewed density. */
function flood(f: LogDensity, frame: Frame, step: number, outposts: readonly Vector[]): Lattice | undefined {
  const pointOf = (cell: Vector): Vector =>
    pointAt(
      frame,
      cell.map((index) => REACH * Math.sinh((index * step) / REACH)),
    );
  const cellOf = (point: Vector): Vector =>
    coordinatesOf(frame, point).map((z) => Math.round((REACH * Math.asinh(z / REACH)) / step) | 0);
  const seen = new Set<number>();
  const cells: Vector[] = [];
  const visit = (cell: Vector): void => {
    const key = cellKey(cell);
    if (seen.has(key)) return;
    seen.add(key);
    cells.push(cell);
  };
  for (const point of [frame.centre, ...outposts]) visit(cellOf(point));
  const found: Node[] = [];
  let peak = -Infinity;
  for (const cell of cells) {
    if (cells.length > MOST_NODES) return undefined;
    const point = pointOf(cell);
    const logWeight = f(point) + sum(cell.map((index) => Math.log(step * Math.cosh((index * step) / REACH))));
    if (!Number.isFinite(logWeight)) continue;
    found.push({ cell, point, logWeight });
    peak = Math.max(peak, logWeight);
    if (logWeight < peak - DEPTH) continue;
    for (let axis = 0; axis < cell.length; axis++) {
      visit(shifted(cell, axis, -1));
      visit(shifted(cell, axis, 1));
    }
  }
  const logTotal = peak + Math.log(sum(found.map(({ logWeight }) => Math.exp(logWeight - peak))));
  // Beyond a cliff a node holds nothing, and would only spoil interpolation.
  const nodes = found
    .filter(({ logWeight }) => logWeight > peak - 3 * DEPTH)
    .map(({ cell, point, logWeight }) => ({ cell, point, logWeight: logWeight - logTotal }));
  const coarse = sum(everyNth(nodes, 2).map(({ logWeight }) => Math.exp(logWeight))) * 2 ** frame.axes.length;
  const logVolume = sum(frame.axes.map((axis, k) => Math.log(Math.abs(axis[k]))));
  // A far peak can fall between the nodes at both steps.
  const missed = outposts.map((point) =>
    f(pointOf(cellOf(point))) > f(point) - 3 ? 0 : Math.exp(f(point) - f(frame.centre)),
  );
  return {
    nodes,
    logIntegral: logTotal + logVolume,
    disagreement: Math.min(1, Math.max(Math.abs(coarse - 1), ...missed)),
  };
}

/** Whether the step was fine enough. */
export function isSettled(lattice: Lattice): boolean {
  return lattice.disagreement < AGREEMENT;
}

/**
 * Integrates a density of one to three coordinates, shortening the step until the result settles or the nodes run out.
 * `suspects` are places where it may have further peaks.
 */
export function integrate(f: LogDensity, frame: Frame, suspects: readonly Vector[] = []): Lattice {
  const least = f(frame.centre) - DEPTH;
  const outposts = suspects.filter((point) => f(point) > least);
  const dimension = frame.axes.length;
  let best: Lattice | undefined;
  for (let step = [1 / 8, 1 / 3, 1 / 2][dimension - 1]; !best || !isSettled(best); step /= 4 ** (1 / dimension)) {
    if (best && 4 * best.nodes.length > MOST_NODES) break;
    const finer = flood(f, frame, step, outposts);
    if (!finer?.nodes.length) break;
    best = finer;
  }
  if (!best)
    throw new DensitasError("no-convergence", "the posterior is too diffuse to integrate; give a firmer prior");
  return best;
}
