import { expand, type Group, nearestKernel, tailMass } from "./hermite.ts";
import type { KernelSum, Side } from "./kernel-sum.ts";
import { TERMS } from "./moment-tree.ts";

/** The relative error that the polynomial of a cell is proved to be within. */
const TOLERANCE = 1e-10;
/** This many bandwidths from every kernel, cells would be tiny, and few kernels matter anyway. */
const FAR = 14;
/** Past this many cells they are all forgotten, which bounds the memory. */
const MOST_CELLS = 1 << 18;

/** An interval whose width is a power of two. It has a polynomial, or is halved, or is left to the tree. */
class Cell {
  readonly centre: number;
  readonly reach: number;
  readonly coefficients: readonly number[] | undefined;
  readonly logScale: number = Number.NaN;
  readonly halved: boolean = false;
  lowerHalf: Cell | undefined;
  upperHalf: Cell | undefined;
  massBelow = Number.NaN;
  massAbove = Number.NaN;

  constructor(groups: readonly Group[], centre: number, reach: number) {
    this.centre = centre;
    this.reach = reach;
    const { distance, unit } = nearestKernel(groups, centre);
    if (distance - reach / unit > FAR || !(reach > Math.abs(centre) * 2 ** -49)) return;
    this.halved = true;
    if (distance * reach > 2 * unit || reach > unit) return;
    const { coefficients, logScale, error } = expand(groups, centre, reach);
    let lowest = coefficients[0];
    for (let n = 1; n < TERMS; n++) lowest -= Math.abs(coefficients[n]);
    if (!(error <= TOLERANCE * lowest && lowest > coefficients[0] / 16)) return;
    this.halved = false;
    this.coefficients = coefficients;
    this.logScale = logScale;
  }
}

function directLogDensity(groups: readonly Group[], x: number): number {
  const { logScale, coefficients } = expand(groups, x, 0);
  return logScale + Math.log(coefficients[0]);
}

/** How many cells of this width hold a kernel. */
function occupiedCells({ tree }: Group, width: number): number {
  const { values } = tree.centres;
  let count = 0;
  for (let index = 0, end = -Infinity; index < values.length; index++) {
    if (values[index] < end) continue;
    end = values[index] + width;
    count++;
  }
  return count;
}

/**
 * Sums Gaussian kernels in time N + M: the line is cut into cells, and the first point that falls in one
 * gives it a polynomial. The cells are fixed by the model, so no result depends on what was asked before.
 */
export function gaussianSum(groups: readonly Group[]): KernelSum {
  const width = 2 ** Math.floor(Math.log2(Math.max(...groups.map(({ bandwidth }) => bandwidth))) - 1);
  if (groups.some((group) => occupiedCells(group, width) > MOST_CELLS / 2)) {
    // Kernels so narrow that cells would be forgotten before their second use have few neighbours anyway.
    return { logDensity: (x) => directLogDensity(groups, x), tail: (x, side) => tailMass(groups, x, side) };
  }
  const { values } = groups[0].tree.centres;
  // Keys near zero stay small integers, which a Map finds fastest.
  const middle = Math.floor(values[values.length >> 1] / width);
  const origin = Math.abs(middle) < 2 ** 50 ? middle : 0;
  const cells = new Map<number, Cell>();
  let kept = 0;
  const keep = (cell: Cell): Cell => {
    if (++kept % MOST_CELLS === 0) cells.clear();
    return cell;
  };
  const cellAt = (x: number): Cell => {
    const index = Math.floor(x / width);
    let cell = cells.get(index - origin);
    if (!cell) {
      cell = new Cell(groups, (index + 0.5) * width, width / 2);
      // A cell that is left to the tree holds nothing, and far from narrow kernels each point has its own.
      if (cell.halved || cell.coefficients) cells.set(index - origin, keep(cell));
    }
    while (cell.halved) {
      const reach: number = cell.reach / 2;
      if (x < cell.centre) cell = cell.lowerHalf ??= keep(new Cell(groups, cell.centre - reach, reach));
      else cell = cell.upperHalf ??= keep(new Cell(groups, cell.centre + reach, reach));
    }
    return cell;
  };
  return {
    logDensity(x: number): number {
      const { coefficients, centre, reach, logScale } = cellAt(x);
      if (!coefficients) return directLogDensity(groups, x);
      const u = (x - centre) / reach;
      let [even, odd] = [0, 0];
      for (let n = TERMS - 2; n >= 0; n -= 2) {
        even = even * (u * u) + coefficients[n];
        odd = odd * (u * u) + coefficients[n + 1];
      }
      return logScale + Math.log(even + u * odd);
    },
    tail(x: number, side: Side): number {
      const cell = cellAt(x);
      const { coefficients, centre, reach, logScale } = cell;
      if (!coefficients) return tailMass(groups, x, side);
      if (side > 0 && Number.isNaN(cell.massBelow)) cell.massBelow = tailMass(groups, centre, side);
      if (side < 0 && Number.isNaN(cell.massAbove)) cell.massAbove = tailMass(groups, centre, side);
      const u = (x - centre) / reach;
      let integral = 0;
      for (let n = TERMS; n > 0; n--) integral = (integral + coefficients[n - 1] / n) * u;
      return (side > 0 ? cell.massBelow : cell.massAbove) + side * integral * reach * Math.exp(logScale);
    },
  };
}
