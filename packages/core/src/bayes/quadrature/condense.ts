import { type Sample, selectRows } from "../../data/sample.ts";
import type { Matrix } from "../../numeric/matrix.ts";
import { countAtMost } from "../../numeric/totals.ts";

/** A sample of up to this many rows is used whole. */
export const MOST_ROWS = 2000;

/** Edges of bins that hold a share of the values between them and the nearest end, or the focus. */
function binEdges(sorted: Float64Array, focus: number, share: number): number[] {
  const { length } = sorted;
  const middle = countAtMost(sorted, focus);
  const edges: number[] = [];
  for (let rank = 0; rank < length; ) {
    if (sorted[rank] !== edges.at(-1)) edges.push(sorted[rank]);
    const room = Math.min(rank, length - rank, Math.abs(rank - middle) + Math.sqrt(length));
    rank += Math.max(1, Math.floor(share * room));
  }
  return edges;
}

/** The group of each row: the bins of its two ends. Undefined where there would be too many groups. */
function groupRows({ columns: [lower], upper }: Sample, [lowEdges, highEdges]: Matrix): Uint16Array | undefined {
  const known = new Map<number, number>();
  const groups = new Uint16Array(lower.length);
  for (let row = 0; row < lower.length; row++) {
    const high =
      !upper || upper[row] === lower[row] ? 0 : upper[row] === Infinity ? 1 : 2 + countAtMost(highEdges, upper[row]);
    const key = countAtMost(lowEdges, lower[row]) + high * (lowEdges.length + 1);
    if (!known.has(key) && known.set(key, known.size).size > MOST_ROWS) return undefined;
    groups[row] = known.get(key) as number;
  }
  return groups;
}

/** The row nearest to the middle of each group, with the weight of the group. */
function representatives(sample: Sample, groups: Uint16Array): Sample {
  const { columns, upper, weights, size } = sample;
  const place = (row: number): number =>
    (Number.isFinite(columns[0][row]) ? columns[0][row] : 0) + (upper && upper[row] < Infinity ? upper[row] : 0);
  const count = groups.reduce((most, group) => Math.max(most, group)) + 1;
  const [totals, means] = [new Float64Array(count), new Float64Array(count)];
  for (let row = 0; row < size; row++) {
    const [group, weight] = [groups[row], weights ? weights[row] : 1];
    totals[group] += weight;
    means[group] += (place(row) - means[group]) * (weight / totals[group]);
  }
  const [rows, gaps] = [new Uint32Array(count), new Float64Array(count).fill(Infinity)];
  for (let row = 0; row < size; row++) {
    const gap = Math.abs(place(row) - means[groups[row]]);
    if (gap >= gaps[groups[row]]) continue;
    gaps[groups[row]] = gap;
    rows[groups[row]] = row;
  }
  return { ...selectRows(sample, rows), weights: totals };
}

/**
 * At most MOST_ROWS weighted rows with nearly the likelihood of all. Bins narrow toward both ends, where log
 * densities bend most and supports end, and toward `focus`, where one may have a corner.
 */
export function condense(sample: Sample, focus: number): Sample {
  const sides = [...sample.columns, ...(sample.upper ? [sample.upper] : [])].map((ends) => {
    const sorted = ends.toSorted();
    return sorted.subarray(countAtMost(sorted, -Infinity), countAtMost(sorted, Number.MAX_VALUE));
  });
  for (let share = 0.025; ; share *= 2) {
    const groups = groupRows(
      sample,
      sides.map((sorted) => binEdges(sorted, focus, share)),
    );
    if (groups) return representatives(sample, groups);
  }
}
