import { type Sample, totalWeight } from "../data/sample.ts";
import { sortedTally, tallyQuantiles } from "../data/tally.ts";
import type { Vector } from "../numeric/matrix.ts";
import { countAtMost, runningTotals } from "../numeric/totals.ts";
import { eachLane } from "../vector/lanes.ts";
import { Axis, evenEdges } from "./axis.ts";
import { countAllCells } from "./count.ts";
import { endsOf } from "./ends.ts";

/** The rows of one column with from ≤ x < to. */
function rowsBetween(sample: Sample, from: number, to: number): Sample {
  const [values, weights]: number[][] = [[], []];
  eachLane(sample.columns[0], sample.weights, ({ scratch, rows, weights: beside = 0 }, x) => {
    const kept = scratch.kernels.keepBetween(x, rows, beside, from, to);
    for (let row = 0; row < kept; row++) {
      values.push(scratch.numbers[x / 8 + row]);
      if (beside) weights.push(scratch.numbers[beside / 8 + row]);
    }
  });
  return {
    columns: [new Float64Array(values)],
    size: values.length,
    weights: sample.weights && new Float64Array(weights),
  };
}

/** For each of these ascending weights, the least value with that weight at or below it. Counting narrows the search, which beats a sort. */
function valuesAtRanks(sample: Sample, [low, high]: Vector, ranks: Vector): number[] {
  if (low === high) return ranks.map(() => low);
  const axis = sample.size > 2048 ? new Axis(evenEdges(low, high, 256)) : undefined;
  if (!axis || axis.count === 1) {
    const sorted = sortedTally(sample.columns[0], sample.weights);
    return tallyQuantiles(
      sorted,
      ranks.map((rank) => rank / sorted.total),
    );
  }
  const below = runningTotals(countAllCells([axis], sample).subarray(1));
  const bins = ranks.map((rank) => Math.min(axis.count, countAtMost(below, rank * (1 - 1e-14))) - 1);
  return [...new Set(bins)].flatMap((bin) => {
    const own = rowsBetween(sample, axis.edges[bin], bin === axis.count - 1 ? Infinity : axis.edges[bin + 1]);
    return valuesAtRanks(
      own,
      endsOf(own),
      ranks.filter((_, at) => bins[at] === bin).map((rank) => rank - below[bin]),
    );
  });
}

/** Of one column with these ends. Each quartile is interpolated at the place 1 + p (N − 1) among the sorted values. */
export function interquartileRange(sample: Sample, ends: Vector): number {
  const weight = totalWeight(sample);
  // Weights that average below 1 are shares, not frequencies.
  const rows = Math.max(weight, sample.size);
  const places = [0.25, 0.75].map((p) => 1 + p * (rows - 1));
  const ranks = places.flatMap((place) => [0, 1].map((next) => (Math.floor(place) + next) * (weight / rows)));
  const ascending = ranks.toSorted((a, b) => a - b);
  const found = valuesAtRanks(sample, ends, ascending);
  const [a, b, c, d] = ranks.map((rank) => found[ascending.indexOf(rank)]);
  return c + (places[1] % 1) * (d - c) - (a + (places[0] % 1) * (b - a));
}
