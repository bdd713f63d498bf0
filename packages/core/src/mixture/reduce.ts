import { type Sample, selectRows, totalWeight } from "../data/sample.ts";
import { runEnds } from "../data/tally.ts";
import { sum } from "../numeric/arrays.ts";
import type { Random } from "../numeric/random.ts";

/** Of distinct ascending values with weights: the middle one of each run stands for it, and the tails stay whole. */
export function inRuns(sample: Sample, width: number): Sample {
  const { weights, size } = sample;
  if (!weights || size * width <= 40) return sample;
  const ends = runEnds(weights, width);
  const start = (run: number): number => ends[run - 1] ?? 0;
  const middles = Uint32Array.from(ends, (end, run) => (start(run) + end - (run % 2)) >>> 1);
  return {
    ...selectRows(sample, middles),
    weights: Float64Array.from(ends, (end, run) => sum(weights.subarray(start(run), end))),
  };
}

/** One random row from each of `count` stretches of equal weight; a row drawn again gains weight. */
export function drawnRows(sample: Sample, count: number, random: Random): Sample {
  const { weights, size } = sample;
  if (size <= count) return sample;
  const stretch = totalWeight(sample) / count;
  const [rows, times]: number[][] = [[], []];
  for (let drawn = 0, row = 0, below = weights?.[0] ?? 1; drawn < count; drawn++) {
    const place = (drawn + random()) * stretch;
    while (below <= place && row < size - 1) {
      row++;
      below += weights ? weights[row] : 1;
    }
    if (rows.at(-1) !== row) rows.push(row);
    times[rows.length - 1] = (times[rows.length - 1] ?? 0) + 1;
  }
  return { ...selectRows(sample, new Uint32Array(rows)), weights: weights && new Float64Array(times) };
}
