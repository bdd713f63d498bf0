import type { SavedNeighbors } from "@densitas/schemas";
import { selectColumns, totalWeight } from "../data/sample.ts";
import { sortedTally } from "../data/tally.ts";
import { type Density, defineDensity } from "../density/density.ts";
import { constantScorer, pointScorer, rememberMarginals, type Scorer } from "../density/scorer.ts";
import { pick, sum } from "../numeric/arrays.ts";
import { logGamma } from "../numeric/special.ts";
import { countAtMost, runningTotals } from "../numeric/totals.ts";
import type { Scratch } from "../vector/scratch.ts";
import { checkNeighborhood, distinctRows, type Neighborhood, usedColumns } from "./neighborhood.ts";
import { indexOf, suitsTree } from "./search.ts";

// Where k or more rows lie exactly at x, the ball has no volume. It is then widened half-way to the nearest
// other row, and holds the weight of the tie: for rounded values, that is the share in one step of rounding.

/** In one column the neighbours are a run of the sorted values, so a search takes log N steps whatever k is. */
function lineScorer({ k, sample }: Neighborhood): Scorer {
  const { values, weights, total } = sortedTally(sample.columns[0], sample.weights);
  const below = runningTotals(weights);
  const ends: number[] = [];
  for (let first = 0, last = 0; first < values.length; first++) {
    last = Math.max(first, last);
    while (last < values.length && below[last + 1] - below[first] < k * (1 - 1e-12)) last++;
    if (last < values.length || first === 0) ends.push(values[Math.min(last, values.length - 1)]);
  }
  const middles = Float64Array.from(ends, (end, first) => values[first] + (end - values[first]) / 2);
  const reach = (run: number, x: number): number =>
    run >= 0 && run < ends.length ? Math.max(x - values[run], ends[run] - x) : Infinity;
  return pointScorer(1, (point) => {
    const x = point[0];
    const next = countAtMost(middles, x);
    const radius = Math.min(reach(next - 1, x), reach(next, x));
    if (radius > 0) return Math.log(k / total / 2 / radius);
    const at = countAtMost(values, x) - 1;
    const gap = Math.min(x - (values[at - 1] ?? -Infinity), (values[at + 1] ?? Infinity) - x);
    return Math.log(weights[at] / total / gap);
  });
}

function ballScorer({ k, units, sample }: Neighborhood): Scorer {
  const used = usedColumns(units);
  const dimension = used.length;
  if (dimension === 0) return constantScorer([0]);
  const { weights, size } = sample;
  const scales = Float64Array.from(used, (column) => 1 / units[column]);
  const index = indexOf({ columns: pick(sample.columns, used), size, weights, scales }, suitsTree(size, dimension, k));
  const logUnitBall = (dimension / 2) * Math.log(Math.PI) - logGamma(dimension / 2 + 1);
  const constant = -Math.log(totalWeight(sample)) - logUnitBall + sum(scales.map(Math.log));
  return (scratch) => (input, rows, output) => {
    const search = index(scratch.numbers, input, rows, used);
    for (let row = 0; row < rows; row++) {
      let inside = k;
      let squared = search.find(row, k);
      if (squared === 0) {
        inside = search.points.subarray(0, search.count()).reduce((total, point) => total + (weights?.[point] ?? 1), 0);
        squared = search.find(row, inside * (1 + 1e-10)) / 4 || Infinity;
      }
      scratch.numbers[output / 8 + row] = constant + Math.log(inside) - (dimension / 2) * Math.log(squared);
    }
  };
}

/** p(x) = k / (N V), where V is the volume of the ball about x that reaches the k-th neighbour. */
export function neighborsDensity(given: Neighborhood): Density<{ k: number }> {
  checkNeighborhood(given);
  const { k, units } = given;
  const sample = distinctRows(given.sample);
  const make = units.length === 1 && units[0] > 0 ? lineScorer : ballScorer;
  let scorer: Scorer | undefined;
  const marginal = rememberMarginals((kept) =>
    neighborsDensity({ k, units: pick(units, kept), sample: selectColumns(sample, kept) }),
  );
  return defineDensity({
    kind: "knn",
    dimension: units.length,
    params: { k },
    improper: true,
    scorer: (scratch: Scratch) => {
      scorer ??= make({ k, units, sample });
      return scorer(scratch);
    },
    marginal,
    toJSON: (): SavedNeighbors => ({
      kind: "knn",
      k,
      units,
      columns: sample.columns.map((column) => [...column]),
      weights: sample.weights && [...sample.weights],
    }),
  });
}
