import { filterRows, type Sample } from "../data/sample.ts";
import { sortedTally, tallyOf, tallySample } from "../data/tally.ts";
import { inRuns } from "../mixture/reduce.ts";
import { gather } from "../numeric/arrays.ts";

/** This keeps up to 2,000 distinct rows as they are. */
const RUN_WIDTH = 0.02;

function intervalRows({ columns: [lower], upper = lower, weights, size }: Sample): Sample {
  const order = new Uint32Array(size).map((_, row) => row).sort((a, b) => lower[a] - lower[b] || upper[a] - upper[b]);
  const [kept, joined]: number[][] = [[], []];
  for (const row of order) {
    const last = kept[kept.length - 1];
    if (lower[row] === lower[last] && upper[row] === upper[last]) joined[kept.length - 1] += weights?.[row] ?? 1;
    else joined[kept.push(row) - 1] = weights?.[row] ?? 1;
  }
  return {
    columns: [gather(lower, kept)],
    upper: gather(upper, kept),
    weights: Float64Array.from(joined),
    size: kept.length,
  };
}

/** The exact rows, those open above, those open below and the intervals, each in order and with equal ones joined. */
function censoredGroups({ columns, weights, size }: Sample, upper: Float64Array): Sample[] {
  const [lower] = columns;
  const where = (test: (row: number) => boolean, values = lower): Sample => {
    const rows = filterRows({ columns: [values], weights, size }, test);
    return tallySample(sortedTally(rows.columns[0], rows.weights));
  };
  const right = where((row) => upper[row] === Infinity);
  const left = where((row) => lower[row] === -Infinity && upper[row] < Infinity, upper);
  return [
    where((row) => lower[row] === upper[row]),
    { ...right, upper: new Float64Array(right.size).fill(Infinity) },
    { ...left, columns: [new Float64Array(left.size).fill(-Infinity)], upper: left.columns[0] },
    intervalRows(
      filterRows(
        { columns, upper, weights, size },
        (row) => lower[row] < upper[row] && upper[row] - lower[row] < Infinity,
      ),
    ),
  ];
}

function thinnedAnew(sample: Sample): Sample {
  const { upper, variables } = sample;
  if (!upper) return { ...inRuns(tallySample(tallyOf(sample)), RUN_WIDTH), rows: undefined, variables };
  const groups = censoredGroups(sample, upper).map((group) => inRuns(group, RUN_WIDTH));
  const joined = (part: (group: Sample) => Float64Array | undefined): Float64Array =>
    Float64Array.from(groups.flatMap((group) => [...(part(group) ?? group.columns[0])]));
  const weights = joined((group) => group.weights);
  return {
    columns: [joined(({ columns }) => columns[0])],
    upper: joined((group) => group.upper),
    weights,
    size: weights.length,
    variables,
  };
}

const known = /* @__PURE__ */ new WeakMap<Sample, Sample>();

/**
 * A few thousand weighted rows with nearly the likelihood of all. Equal rows are joined, which loses nothing; where too
 * many remain, a run of neighbours gives way to its middle row. The tails are kept row by row.
 */
export function thinnedInRuns(sample: Sample): Sample {
  const rows = known.get(sample) ?? thinnedAnew(sample);
  known.set(sample, rows);
  return rows;
}
