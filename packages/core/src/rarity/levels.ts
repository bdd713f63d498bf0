import { sortedTally } from "../data/tally.ts";
import { countAtMost, runningTotals } from "../numeric/totals.ts";
import { LOG_NOTHING, type Mesh } from "./mesh.ts";

/** Log densities this close are equal: rounding must not part the two modes of a Poisson, or equal bins. */
const TIE = 1e-10;

/** The mass at or below each log density. */
export interface MassBelow {
  at(level: number): number;
  /** All the mass that was found. */
  readonly total: number;
}

/** Of masses that each sit at one log density. */
export function steppedMass(logDensities: Float64Array, masses: ArrayLike<number>): MassBelow {
  const { values, weights } = sortedTally(logDensities, Float64Array.from(masses));
  const below = runningTotals(weights);
  return { at: (level) => below[countAtMost(values, level + TIE)], total: below[values.length] };
}

/** Of a broken line of log densities. A cell of slope s has the mass d(e^level) / |s| at each level that it crosses. */
export function meshMass({ points, levels }: Mesh): MassBelow {
  const [flatLevels, flatMasses, sloping]: number[][] = [[], [], []];
  for (let cell = 0; cell < points.length - 1; cell++) {
    const [low, high] = [Math.min(levels[cell], levels[cell + 1]), Math.max(levels[cell], levels[cell + 1])];
    const logMass = high + Math.log(points[cell + 1] - points[cell]);
    if (!(high - low < Infinity && logMass > LOG_NOTHING)) continue;
    if (high - low > TIE) sloping.push(cell);
    else flatMasses[flatLevels.push(low) - 1] = Math.exp(logMass);
  }
  const flat = steppedMass(new Float64Array(flatLevels), flatMasses);
  const { values: steps } = sortedTally(
    Float64Array.from([...sloping.map((cell) => levels[cell]), ...sloping.map((cell) => levels[cell + 1])]),
  );
  const { length } = steps;

  // Σ 1 / |s| over the cells that cross each step. A running sum would cancel, so ranges are added in a segment tree.
  const tree = new Float64Array(2 * length);
  for (const cell of sloping) {
    const [a, b] = [levels[cell], levels[cell + 1]];
    const run = Math.min(1e300, (points[cell + 1] - points[cell]) / Math.abs(b - a));
    let from = length + countAtMost(steps, Math.min(a, b)) - 1;
    for (let to = length + countAtMost(steps, Math.max(a, b)) - 1; from < to; from >>= 1, to >>= 1) {
      if (from & 1) tree[from++] += run;
      if (to & 1) tree[--to] += run;
    }
  }
  for (let node = 2; node < tree.length; node++) tree[node] += tree[node >> 1];
  const logRuns = tree.subarray(length).map(Math.log);
  const within = (step: number, level: number): number =>
    -Math.exp(logRuns[step] + level) * Math.expm1(steps[step] - level);
  const below = runningTotals(steps.subarray(1).map((next, step) => within(step, next)));
  const total = below[below.length - 1];
  return {
    at(level) {
      const step = countAtMost(steps, level) - 1;
      return flat.at(level) + (step < 0 ? 0 : step === length - 1 ? total : below[step] + within(step, level));
    },
    total: total + flat.total,
  };
}
