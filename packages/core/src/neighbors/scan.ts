// In many dimensions no tree prunes, so every point is looked at: first roughly, in whole numbers on the
// vector unit, and then exactly if the rough distance cannot rule it out. The result is exact.
import { dot } from "../numeric/arrays.ts";
import { meanOf, summarizeMoments } from "../summaries/moments.ts";
import { Candidates } from "./candidates.ts";
import { type Index, type Points, rowMajor, squaredDistance } from "./points.ts";

/** Queries that the kernel takes at once. */
const TILE = 4;
/** Standard deviations to either side that whole numbers cover. A value beyond is moved in, which only shortens distances. */
const COVERED = 8;

/** Rounds points to whole numbers. */
interface Grid {
  /** Whole numbers in one unit of distance. */
  readonly density: number;
  /** Writes the rounded row that starts at `at`, and gives its squared length. */
  round(cells: Float64Array, at: number, into: Int16Array): number;
}

function gridOf(points: Points): Grid {
  const { scales } = points;
  const moments = summarizeMoments({ columns: points.columns });
  const centre = Float64Array.from(meanOf(moments));
  const spread = Math.max(...moments.scatter.map((row, at) => Math.sqrt(row[at] / moments.weight) * scales[at]));
  // No squared distance may pass 2³¹.
  const largest = Math.floor(Math.sqrt((2 ** 31 - 2) / (4 * scales.length)));
  const density = largest / (COVERED * (spread || 1));
  return {
    density,
    round(cells, at, into) {
      for (let column = 0; column < scales.length; column++) {
        const value = (cells[at + column] - centre[column]) * scales[column] * density;
        into[column] = Math.floor(Math.min(largest, Math.max(value, -largest)) + 0.5);
      }
      return dot(into, into);
    },
  };
}

/** The rounded points as simd/rough-distances.ts reads them. */
function packed(cells: Float64Array, size: number, grid: Grid, pairs: number): Float64Array {
  const words = new Int32Array(Math.ceil(size / 8) * 8 * (pairs + 1));
  const rounded = new Int16Array(2 * pairs);
  const paired = new Int32Array(rounded.buffer);
  for (let row = 0; row < size; row++) {
    const first = (row & ~7) * (pairs + 1) + (row & 7);
    words[first] = grid.round(cells, (row * cells.length) / size, rounded);
    for (let pair = 0; pair < pairs; pair++) words[first + 8 * (pair + 1)] = paired[pair];
  }
  return new Float64Array(words.buffer);
}

/** Indexes points for a scan of them all. */
export function fullScan(points: Points): Index {
  const { size, scales } = points;
  const dimension = scales.length;
  const [groups, pairs] = [Math.ceil(size / 8), Math.ceil(dimension / 2)];
  const [cells, grid] = [rowMajor(points), gridOf(points)];
  const words = packed(cells, size, grid, pairs);
  const rough = new Candidates(points.weights);
  const rounded = new Int16Array(2 * pairs);
  const lengths = new Float64Array(TILE);
  return (scratch) => {
    const { kernels } = scratch;
    const [stored, tile, output] = [scratch.store(words), scratch.reserve(2 * pairs), scratch.reserve(16 * groups + 4)];
    let [queries, count, ready]: [Float64Array, number, number] = [lengths, 0, -1];
    let whole: Int32Array = new Int32Array(0);

    const measure = (first: number): void => {
      whole = new Int32Array(scratch.numbers.buffer, output, 32 * groups);
      const halves = new Int16Array(scratch.numbers.buffer, tile, 2 * pairs * TILE);
      for (let at = 0; at < TILE && first + at < count; at++) {
        lengths[at] = grid.round(queries, (first + at) * dimension, rounded);
        halves.set(rounded, 2 * pairs * at);
      }
      kernels.roughDistances(stored, groups, pairs, tile, output);
      ready = first;
    };

    return {
      prepare(next, length) {
        [queries, count, ready] = [next, length, -1];
      },
      find(query, k, found) {
        const lane = query % TILE;
        if (query - lane !== ready) measure(query - lane);
        const start = lane * 8 * groups;
        const next = (from: number, limit: number): number =>
          kernels.nextAtMost(output + 4 * start, from, size, limit < 2 ** 31 ? limit : 2 ** 31 - 1);
        const exact = (point: number): number =>
          squaredDistance(queries, query * dimension, cells, point * dimension, scales);

        rough.start(k);
        for (let point = 0; point < size; point = next(point + 1, rough.bound)) {
          rough.offer(whole[start + point], point);
          rough.review();
        }
        rough.settle();
        found.start(k);
        for (let at = 0; at < rough.count; at++) found.offer(exact(rough.points[at]), rough.points[at]);
        found.settle();
        // Rounding both ends lengthens a distance by √d at most.
        const limit =
          Math.ceil((Math.sqrt(found.bound) * grid.density + Math.sqrt(dimension) + 1) ** 2) - lengths[lane];
        for (let point = next(0, limit); point < size; point = next(point + 1, limit)) {
          if (whole[start + point] <= rough.bound) continue;
          const distance = exact(point);
          if (distance > found.bound) continue;
          found.offer(distance, point);
          found.review();
        }
      },
    };
  };
}
