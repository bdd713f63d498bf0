// Sufficient statistics of a normal for rows with missing cells: moments for each common pattern of
// missing cells, and the rows themselves where the pattern is too rare for moments to be any smaller.
import type { IncompleteMoments, Moments } from "@densitas/schemas";
import { incompleteColumns, missingPatterns } from "../../data/missing.ts";
import type { Sample } from "../../data/sample.ts";
import { others, pick, range, sum } from "../../numeric/arrays.ts";
import { joinByKey } from "../../summaries/join.ts";
import { mergeMoments, momentsIfComplete, selectMoments, summarizeMoments } from "../../summaries/moments.ts";

type Group = IncompleteMoments["groups"][number];
type Row = IncompleteMoments["rows"][number];

/** Whether a pattern has so many rows that its moments are cheaper than they are. */
function isCommon(rows: number, cells: number): boolean {
  return rows >= 4 * cells;
}

/** The moments of a sample that has rows; plain moments where no cell is missing. */
export function summarizeIncomplete(sample: Sample): Moments | IncompleteMoments {
  const { columns, weights } = sample;
  const complete = momentsIfComplete(sample);
  if (complete) return complete;
  // Values too large to add up are left for the fit to refuse.
  if (incompleteColumns(sample).length === 0) return summarizeMoments(sample);
  const groups: Group[] = [];
  const rows: Row[] = [];
  const indices = range(columns.length);
  for (const pattern of missingPatterns(sample)) {
    const { present, rows: members } = pattern;
    if (present.length === 0) continue;
    const missing = indices.filter((column) => Number.isNaN(columns[column][members[0]]));
    if (missing.length === 0 || isCommon(members.length, present.length)) {
      groups.push({ missing, moments: summarizeMoments(pattern.sample()) });
      continue;
    }
    for (const row of members) {
      const values: number[] = [];
      for (const column of columns) values.push(column[row] || 0);
      rows.push({ missing, values, weight: weights?.[row] ?? 1 });
    }
  }
  return { kind: "incomplete-moments", dimension: columns.length, groups, rows, folded: 0 };
}

/** Plain moments as those of rows that happen to lack nothing. */
export function widened(summary: Moments | IncompleteMoments): IncompleteMoments {
  if (summary.kind !== "moments") return summary;
  const groups = [{ missing: [], moments: summary }];
  return { kind: "incomplete-moments", dimension: dimensionOf(summary), groups, rows: [], folded: 0 };
}

/** One group for each pattern. */
export function joinGroups(groups: readonly Group[]): Group[] {
  const joined = joinByKey(
    groups.map((group) => [group.missing.join(), group] as const),
    (a, b) => ({ missing: a.missing, moments: mergeMoments(a.moments, b.moments) }),
  );
  return [...joined.values()];
}

/** The same statistics, with the rows of each common pattern as moments. */
export function grouped(summary: IncompleteMoments): IncompleteMoments {
  const { dimension } = summary;
  const patterns = new Map<string, Row[]>();
  for (const row of summary.rows) {
    const key = row.missing.join();
    const members = patterns.get(key);
    if (members) members.push(row);
    else patterns.set(key, [row]);
  }
  const groups = [...summary.groups];
  const rows: Row[] = [];
  for (const members of patterns.values()) {
    const { missing } = members[0];
    if (!isCommon(members.length, dimension - missing.length)) {
      for (const row of members) rows.push(row);
      continue;
    }
    const read = (cell: (row: Row) => number): Float64Array => new Float64Array(members.map(cell));
    const columns = others(dimension, missing).map((column) => read((row) => row.values[column]));
    groups.push({ missing, moments: summarizeMoments({ columns, weights: read((row) => row.weight) }) });
  }
  return { ...summary, groups: joinGroups(groups), rows };
}

/** The statistics of these columns alone, in ascending order. Rows that have none of them fall away. */
export function selectIncomplete(summary: IncompleteMoments, kept: readonly number[]): IncompleteMoments {
  if (kept.length === summary.dimension) return summary;
  const places = new Map(kept.map((column, index) => [column, index]));
  const among = (columns: readonly number[]): number[] => columns.flatMap((column) => places.get(column) ?? []);
  const groups = summary.groups.map(({ missing, moments }) => {
    const present = others(summary.dimension, missing);
    const own = range(present.length).filter((at) => places.has(present[at]));
    return { missing: among(missing), moments: selectMoments(moments, own) };
  });
  const rows = summary.rows.map((row) => ({ ...row, missing: among(row.missing), values: pick(row.values, kept) }));
  const tells = ({ missing }: Group | Row): boolean => missing.length < kept.length;
  return { ...summary, dimension: kept.length, groups: joinGroups(groups.filter(tells)), rows: rows.filter(tells) };
}

/** The weight of the rows that have any cell. */
export function weightOf({ groups, rows }: IncompleteMoments): number {
  return sum(groups.map(({ moments }) => moments.weight)) + sum(rows.map(({ weight }) => weight));
}

/** The moments of each column's present cells; undefined for a column that has none. */
export function presentMoments({ dimension, groups, rows }: IncompleteMoments): (Moments | undefined)[] {
  const cells = range(dimension).map(() => new Float64Array(rows.length));
  const weights = range(dimension).map(() => new Float64Array(rows.length));
  const counts = new Int32Array(dimension);
  for (const { missing, values, weight } of rows) {
    for (let column = 0, next = 0; column < dimension; column++) {
      if (next < missing.length && missing[next] === column) {
        next++;
        continue;
      }
      weights[column][counts[column]] = weight;
      cells[column][counts[column]++] = values[column];
    }
  }
  const columns = cells.map((values, column) =>
    counts[column] > 0
      ? summarizeMoments({ columns: [values.subarray(0, counts[column])], weights: weights[column] })
      : undefined,
  );
  for (const { missing, moments } of groups) {
    others(dimension, missing).forEach((column, at) => {
      const [earlier, own] = [columns[column], selectMoments(moments, [at])];
      columns[column] = earlier ? mergeMoments(earlier, own) : own;
    });
  }
  return columns;
}

/** How many columns the statistics are of. */
export function dimensionOf(summary: Moments | IncompleteMoments): number {
  return summary.kind === "moments" ? summary.origin.length : summary.dimension;
}
