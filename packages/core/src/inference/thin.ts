import { filterRows, type Sample } from "../data/sample.ts";
import { gather, sum } from "../numeric/arrays.ts";
import { runEnds, type Tally, tally, tallyOf } from "./tally.ts";

const MOST_ROWS = 2000;
const RUN_WIDTH = 0.02;

interface Rows {
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  readonly weights: Float64Array;
}

/** Lets the middle row of each run stand for it. */
function middleRows(rows: Rows): Rows {
  if (rows.lower.length <= MOST_ROWS) return rows;
  const ends = runEnds(rows.weights, RUN_WIDTH);
  const start = (run: number): number => ends[run - 1] ?? 0;
  // Where a run has two middle rows, taking each in turn leaves no drift.
  const middles = ends.map((end, run) => (start(run) + end - (run % 2)) >>> 1);
  return {
    lower: gather(rows.lower, middles),
    upper: gather(rows.upper, middles),
    weights: Float64Array.from(ends, (end, run) => sum(rows.weights.subarray(start(run), end))),
  };
}

function intervalRows({ columns: [lower], upper = lower, weights, size }: Sample): Rows {
  const order = Uint32Array.from({ length: size }, (_, row) => row).sort(
    (a, b) => lower[a] - lower[b] || upper[a] - upper[b],
  );
  const [kept, joined]: number[][] = [[], []];
  for (const row of order) {
    const last = kept[kept.length - 1];
    if (lower[row] === lower[last] && upper[row] === upper[last]) joined[kept.length - 1] += weights?.[row] ?? 1;
    else joined[kept.push(row) - 1] = weights?.[row] ?? 1;
  }
  return { lower: gather(lower, kept), upper: gather(upper, kept), weights: Float64Array.from(joined) };
}

function censoredGroups(sample: Sample, upper: Float64Array): Rows[] {
  const [lower] = sample.columns;
  const tallied = (test: (row: number) => boolean, end: "lower" | "upper"): Tally => {
    const rows = filterRows(sample, test);
    return tally((end === "upper" && rows.upper) || rows.columns[0], rows.weights);
  };
  const exact = tallied((row) => lower[row] === upper[row], "lower");
  const right = tallied((row) => upper[row] === Infinity, "lower");
  const left = tallied((row) => lower[row] === -Infinity && upper[row] < Infinity, "upper");
  return [
    { lower: exact.values, upper: exact.values, weights: exact.weights },
    { lower: right.values, upper: right.values.map(() => Infinity), weights: right.weights },
    { lower: left.values.map(() => -Infinity), upper: left.values, weights: left.weights },
    intervalRows(filterRows(sample, (row) => lower[row] < upper[row] && upper[row] - lower[row] < Infinity)),
  ];
}

/**
 * A few thousand weighted rows with nearly the likelihood of all. Equal rows are joined, which loses nothing; where too
 * many remain, a run of neighbours gives way to its middle row. The tails are kept row by row.
 */
export function thinned(sample: Sample): Sample {
  if (!sample.upper) {
    const { values, weights: all } = tallyOf(sample);
    const { lower, weights } = middleRows({ lower: values, upper: values, weights: all });
    return { columns: [lower], size: lower.length, weights, variables: sample.variables };
  }
  const groups = censoredGroups(sample, sample.upper).map(middleRows);
  const [lower, upper, weights] = (["lower", "upper", "weights"] as const).map((key) =>
    Float64Array.from(groups.flatMap((group) => [...group[key]])),
  );
  return { columns: [lower], size: lower.length, upper, weights, variables: sample.variables };
}
