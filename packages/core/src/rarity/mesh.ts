// The log density of one variable as a broken line, refined where a chord misses it. It needs nothing of a
// density but its values, so it serves any.
import type { Density } from "../density/density.ts";

/** How far the middle of a chord may lie from the log density, where the mass is not tiny. */
const TOLERANCE = 4e-6;
/** The mass that one cell may put on the wrong side of a level. */
const MISPLACED = 1e-7;
const MAX_POINTS = 400_000;
const MAX_ROUNDS = 80;
/** The log of a mass that no double holds. */
export const LOG_NOTHING = -746;

/** Ascending points, and the log density at each. */
export interface Mesh {
  readonly points: Float64Array;
  readonly levels: Float64Array;
}

/** Places where a density of one variable has mass: draws and quantiles, of each component too. */
export function landmarks(model: Density): number[] {
  const { components = [] } = model as { components?: readonly Density[] };
  const found: number[] = components.flatMap((component) =>
    [1e-3, 0.5, 0.999].map((p) => component.quantile?.(p) ?? Number.NaN),
  );
  const drawn = model.draw?.(2000);
  if (drawn) found.push(...(drawn instanceof Float64Array ? drawn : drawn.columns[0]));
  if (model.quantile) {
    const tails = [0, 1e-12, 1e-9, 1e-7, 3e-7, 1e-6, 3e-6, 1e-5, 3e-5, 1e-4, 3e-4, 1e-3];
    const body = drawn ? [] : Array.from({ length: 199 }, (_, index) => (index + 1) / 200);
    for (const p of [...tails, ...body, ...tails.map((tail) => 1 - tail)]) found.push(model.quantile(p));
  }
  return found.filter(Number.isFinite).sort((a, b) => a - b);
}

/** The landmarks, and ladders that go out from them and in to zero. */
function firstPoints(marks: readonly number[]): Float64Array {
  const points = [0, ...marks];
  const [low = 0, high = 0] = [marks[0], marks.at(-1)];
  const spread = marks[Math.floor(0.75 * marks.length)] - marks[Math.floor(0.25 * marks.length)] || 1;
  for (let step = spread / 64; step < 1e307; step *= 2) points.push(low - step, high + step);
  for (let size = 1e-307; size < 1e307; size *= marks.length > 0 ? 4 : 1.05) points.push(-size, size);
  const sorted = Float64Array.from(points).sort();
  return sorted.filter((point, at) => Math.abs(point) < 1e307 && point !== sorted[at - 1]);
}

/** Whether the chord from a to b misses the level found a share of the way along. */
function misses(a: number, found: number, b: number, share: number, width: number): boolean {
  const top = Math.max(a, found, b);
  const logMass = top + Math.log(width);
  // Far below everything, only a rise between the ends is of interest: it may lead to a lone bump.
  if (logMass < LOG_NOTHING) return found > a && found > b;
  const error = Math.abs(found - (a + share * (b - a)));
  if (!(error < Infinity)) return top > -Infinity;
  // Near a turning point, a slight error in the level is a large one in the place.
  const misplaced = Math.exp(logMass) * Math.min(1, error / Math.abs(b - a));
  return error > TOLERANCE * Math.max(1, (logMass / 10) ** 2) || (error > 1e-11 && misplaced > MISPLACED);
}

/** Halves cells round by round until chords fit. With `whole`, all points are whole numbers. */
export function meshOf(model: Density, marks: readonly number[], whole: boolean): Mesh {
  const first = firstPoints(marks);
  let points = whole ? Float64Array.from(new Set(first.map(Math.round))) : first;
  const levelsAt = (at: Float64Array): Float64Array =>
    model.logDensities(at).map((level) => (Number.isNaN(level) ? -Infinity : level));
  let levels = levelsAt(points);
  let open = new Uint8Array(points.length).fill(1, 0, -1);
  for (let round = 0; round < MAX_ROUNDS && points.length < MAX_POINTS; round++) {
    const cells: number[] = [];
    const halves: number[] = [];
    for (let cell = 0; cell < points.length - 1; cell++) {
      const peak = (at: number): boolean =>
        levels[at] < LOG_NOTHING && levels[at] > levels[at - 1] && levels[at] > levels[at + 1];
      if (!(open[cell] || peak(cell) || peak(cell + 1))) continue;
      const exact = points[cell] / 2 + points[cell + 1] / 2;
      const middle = whole ? Math.round(exact) : exact;
      if (middle > points[cell] && middle < points[cell + 1]) halves[cells.push(cell) - 1] = middle;
    }
    if (cells.length === 0) break;
    const found = levelsAt(new Float64Array(halves));
    const size = points.length + cells.length;
    const next = { points: new Float64Array(size), levels: new Float64Array(size), open: new Uint8Array(size) };
    for (let cell = 0, added = 0; cell < points.length; cell++) {
      next.points[cell + added] = points[cell];
      next.levels[cell + added] = levels[cell];
      if (cell !== cells[added]) continue;
      const width = points[cell + 1] - points[cell];
      const again = misses(levels[cell], found[added], levels[cell + 1], (halves[added] - points[cell]) / width, width);
      next.open.fill(Number(again), cell + added, cell + added + 2);
      next.points[cell + added + 1] = halves[added];
      next.levels[cell + added + 1] = found[added++];
    }
    ({ points, levels, open } = next);
  }
  return { points, levels };
}
