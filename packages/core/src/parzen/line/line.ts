import { rowsWhere } from "../../data/sample.ts";
import { sortedTally, type Tally } from "../../data/tally.ts";
import { checkProbability } from "../../families/family.ts";
import { gather } from "../../numeric/arrays.ts";
import { invertCdf } from "../../numeric/roots.ts";
import { countAtMost } from "../../numeric/totals.ts";
import { once } from "../../once.ts";
import { LINE_SHAPES, radiusOf } from "../kernels.ts";
import { type Centres, type Windows, weightOf } from "../windows.ts";
import { compactSum } from "./compact-sum.ts";
import { gaussianSum } from "./gaussian-sum.ts";
import type { Group } from "./hermite.ts";
import type { KernelSum, Side } from "./kernel-sum.ts";
import { gridAround, modesOn } from "./modes.ts";
import { MomentTree, type SortedCentres } from "./moment-tree.ts";

/** What windows on one variable can tell. */
export interface Line {
  logDensity(x: number): number;
  cdf(x: number): number;
  survival(x: number): number;
  quantile(p: number): number;
  /** Points, in no order, that lie close enough together to show every bump. */
  grid(): number[];
  modes(): number[];
}

/** The distinct values in ascending order, with their weights as shares of `total`. */
function sharesOf(values: Float64Array, weights: Float64Array | undefined, total: number): Tally {
  const tally = sortedTally(values, weights);
  for (let index = 0; index < tally.weights.length; index++) tally.weights[index] /= total;
  return { ...tally, total: tally.total / total };
}

function isAscending(values: Float64Array): boolean {
  for (let index = 1; index < values.length; index++) if (values[index] < values[index - 1]) return false;
  return true;
}

/** Ascending values of equal weight. They are shared, unless ties make a list of the distinct ones far shorter. */
function equalShares(values: Float64Array): SortedCentres {
  const isFirst = (index: number): boolean => index === 0 || values[index] !== values[index - 1];
  let distinct = 0;
  for (let index = 0; index < values.length; index++) if (isFirst(index)) distinct++;
  if (distinct > values.length / 8) return { values };
  const firsts = rowsWhere(values.length, isFirst);
  const weights = Float64Array.from(firsts, (first, at) => ((firsts[at + 1] ?? values.length) - first) / values.length);
  return { values: gather(values, firsts), weights };
}

/** A tree for the kernels of each width, whose weights sum to one over all trees. */
function groupsOf(centres: Centres, bandwidth: number, widths?: Float64Array): Group[] {
  const { columns, weights } = centres;
  const [values, total] = [columns[0], weightOf(centres)];
  if (!widths) {
    const sorted = !weights && isAscending(values) ? equalShares(values) : sharesOf(values, weights, total);
    return [{ tree: new MomentTree(sorted), bandwidth }];
  }
  const members = new Map<number, number[]>();
  widths.forEach((width, row) => {
    const rows = members.get(width) ?? [];
    rows.push(row);
    members.set(width, rows);
  });
  return [...members].map(([width, rows]) => ({
    tree: new MomentTree(sharesOf(gather(values, rows), weights && gather(weights, rows), total)),
    bandwidth: bandwidth * width,
  }));
}

/**
 * The distribution of windows on one variable; the values are sorted when it is first used. Gaussian kernels may
 * have `widths`, a factor on the bandwidth for each, which should take few distinct values.
 */
export function lineOf(windows: Omit<Windows, "bandwidth">, bandwidth: number, widths?: Float64Array): Line {
  const { kernel } = windows;
  const radius = kernel === "gaussian" ? Infinity : bandwidth * radiusOf(kernel, 1);
  const groups = once(() => groupsOf(windows, bandwidth, widths));
  const kernels = once(
    (): KernelSum =>
      kernel === "gaussian" ? gaussianSum(groups()) : compactSum(groups()[0].tree.centres, LINE_SHAPES[kernel], radius),
  );
  const tail = (x: number, side: Side): number => {
    if (!Number.isFinite(x)) return Math.max(0, Math.sign(side * x));
    const mass = kernels().tail(x, side);
    // The other tail is the more exact, and lets this one end at exactly 1.
    return mass > 1 - 1e-6 ? 1 - kernels().tail(x, side > 0 ? -1 : 1) : mass;
  };
  const logDensity = (x: number): number => kernels().logDensity(x);
  const tails = { cdf: (x: number) => tail(x, 1), survival: (x: number) => tail(x, -1) };
  // A Gaussian sum curves upward wherever every kernel is more than one bandwidth away.
  const reach = kernel === "gaussian" ? 1.25 : radius / bandwidth + 0.25;
  const grid = (): number[] =>
    groups().flatMap((own) => gridAround(own.tree.centres.values, reach * own.bandwidth, own.bandwidth / 16));
  return {
    ...tails,
    logDensity,
    quantile(p) {
      checkProbability(p);
      const [{ tree }] = groups();
      if (p === 0 || p === 1) return p === 0 ? tree.low - radius : tree.high + radius;
      const { values } = tree.centres;
      const x = invertCdf(tails, p, values[Math.floor(p * values.length)], bandwidth);
      // Between compact kernels the cdf is flat, and the quantile is where the flat stretch begins.
      return logDensity(x) > -Infinity ? x : Math.min(x, (values[countAtMost(values, x) - 1] ?? x) + radius);
    },
    grid,
    modes: () => modesOn(Float64Array.from(grid()).sort(), logDensity),
  };
}
