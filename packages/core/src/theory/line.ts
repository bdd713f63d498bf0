import type { Density, Distribution } from "../density/density.ts";
import { DensitasError } from "../errors.ts";
import { range } from "../numeric/arrays.ts";
import { maximizeBetween } from "../numeric/optimize-line.ts";
import { standardNormalCdf } from "../numeric/standard-normal.ts";

/** A density of one variable with its distribution function. */
type LineDensity = Density & Pick<Distribution, "cdf" | "quantile">;

/** A stretch of the line on which something stays the same. Between whole numbers, its ends are halves. */
export interface Stretch<Value = number> {
  readonly from: number;
  readonly to: number;
  readonly value: Value;
}

/** Some densities of one variable, and the means to cut their support. */
export interface Support {
  readonly densities: readonly LineDensity[];
  /** Cuts the line wherever the value that is given to points changes. */
  cut(values: (points: Float64Array) => ArrayLike<number>): Stretch[];
}

/** Whether a density is of one variable, with a distribution function and quantiles. */
export function onLine(density: Density): density is LineDensity {
  return density.dimension === 1 && density.cdf !== undefined && density.quantile !== undefined;
}

/** P(from < X ≤ to), from the nearer tail. */
export function massOf({ cdf, survival }: LineDensity, { from, to }: Omit<Stretch, "value">): number {
  const below = from === -Infinity ? 0 : cdf(from);
  if (below > 0.5 && survival) return survival(from) - (to === Infinity ? 0 : survival(to));
  return (to === Infinity ? 1 : cdf(to)) - below;
}

/** Quantiles of every density from 1e-15 to 1 − 1e-15, and points far beyond. */
function gridOf(densities: readonly LineDensity[], discrete: boolean): number[] {
  const chances = range(321).map((step) => standardNormalCdf(step / 20 - 8));
  return densities.flatMap(({ quantile }) => {
    const inner = chances.map(quantile);
    const [middle, spread] = [inner[160], inner[180] - inner[140] || 1];
    const outer = range(40).flatMap((step) => [middle - spread * 1.2 ** step, middle + spread * 1.2 ** step]);
    return [...inner, ...outer].map((point) => (discrete ? Math.round(point) : point));
  });
}

/** Where the ratio of two densities turns. A region around such a point can be narrower than any grid. */
function turningPoints([first, second]: readonly LineDensity[], grid: Float64Array): number[] {
  const against = first.logDensities(grid);
  const ratios = second.logDensities(grid).map((log, at) => log - against[at]);
  return range(grid.length - 2).flatMap((at) => {
    const [rise, fall] = [ratios[at + 1] - ratios[at], ratios[at + 1] - ratios[at + 2]];
    const rounding = 1e-12 * (1 + Math.abs(against[at + 1]));
    if (!(rise * fall >= 0 && Math.abs(rise + fall) > rounding && Number.isFinite(rise + fall))) return [];
    const height = (x: number): number => Math.sign(rise + fall) * (second.logDensity(x) - first.logDensity(x));
    return maximizeBetween(height, grid[at], grid[at + 2]).x;
  });
}

/** The part of the line on which these densities lie. */
export function supportOf(given: readonly Density[]): Support {
  const densities = given.filter(onLine);
  if (densities.length < given.length) {
    throw new DensitasError("unsupported", "this needs distributions of one variable, each with a cdf and quantiles");
  }
  const discrete = densities.every((density) => density.discrete);
  const margin = discrete ? 0.5 : 0;
  const low = Math.min(...densities.map(({ quantile }) => quantile(0))) - margin;
  const high = Math.max(...densities.map(({ quantile }) => quantile(1))) + margin;
  const coarse = new Float64Array(new Set(gridOf(densities, discrete).filter((x) => x > low && x < high))).sort();
  const turns = densities.length === 2 && !discrete ? turningPoints(densities, coarse) : [];
  const grid = Float64Array.from([...turns, ...coarse]).sort();
  const between = (a: number, b: number): number => (discrete ? Math.floor(a / 2 + b / 2) : a / 2 + b / 2);
  return {
    densities,
    cut(values) {
      const found = values(grid);
      const stretches: Stretch[] = [];
      const close = (to: number, value: number): void => {
        stretches.push({ from: stretches.at(-1)?.to ?? low, to, value });
      };
      const bisect = (a: number, atA: number, b: number, atB: number, depth: number): void => {
        if (atA === atB) return;
        const middle = between(a, b);
        if (depth < 60 && middle > a && middle < b) {
          const value = values(Float64Array.of(middle))[0];
          bisect(a, atA, middle, value, depth + 1);
          bisect(middle, value, b, atB, depth + 1);
        } else close(discrete ? a + margin : middle, atA);
      };
      for (let at = 1; at < grid.length; at++) bisect(grid[at - 1], found[at - 1], grid[at], found[at], 0);
      close(high, found[grid.length - 1]);
      return stretches;
    },
  };
}
