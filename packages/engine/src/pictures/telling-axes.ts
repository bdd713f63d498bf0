import { mergeSummaries, type Sample, summarizeMoments } from "@densitas/core";
import { asMoments, rowsWhere, selectColumns, selectRows, sum } from "@densitas/core/internal";

/** 1 − Wilks' lambda, |within| / |total|: the share of the spread of these columns that lies between the classes. */
function separation(given: Sample, truth: ArrayLike<number>, columns: readonly number[]): number {
  const sample = selectColumns(given, columns);
  const complete = rowsWhere(sample.size, (row) => !sample.columns.some((cells) => Number.isNaN(cells[row])));
  const codes = new Set(Array.from(complete, (row) => truth[row]));
  const classes = [...codes].map((code) =>
    summarizeMoments(
      selectRows(
        sample,
        complete.filter((row) => truth[row] === code),
      ),
    ),
  );
  if (classes.length < 2) return -1;
  const volume = (cell: (i: number, j: number) => number): number =>
    columns.length === 1 ? cell(0, 0) : cell(0, 0) * cell(1, 1) - cell(0, 1) ** 2;
  const { scatter } = classes.reduce((a, b) => asMoments(mergeSummaries(a, b)));
  const total = volume((i, j) => scatter[i][j]);
  if (!(total > 1e-9 * scatter[0][0] * (scatter[1]?.[1] ?? 1))) return -1;
  return 1 - volume((i, j) => sum(classes.map((own) => own.scatter[i][j]))) / total;
}

/** Adds to the chosen columns, one at a time, those of the candidates that best tell the classes apart, up to two. */
export function tellingAxes(
  sample: Sample,
  truth: ArrayLike<number>,
  candidates: readonly number[],
  chosen: readonly number[],
): readonly number[] {
  const rest = candidates.filter((column) => !chosen.includes(column));
  if (chosen.length === 2 || rest.length === 0) return chosen;
  const scores = rest.map((column) => separation(sample, truth, [...chosen, column]));
  const best = Math.max(...scores);
  return best < 0 ? chosen : tellingAxes(sample, truth, candidates, [...chosen, rest[scores.indexOf(best)]]);
}
