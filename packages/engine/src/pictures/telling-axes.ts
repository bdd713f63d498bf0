import { type Sample, summarizeMoments } from "@densitas/core";
import {
  dot,
  mergeMoments,
  multiply,
  rowsWhere,
  selectColumns,
  selectRows,
  sum,
  whiten,
} from "@densitas/core/internal";

/** Pillai's trace of total⁻¹ × between: the shares of these columns' spread that lie between the classes, summed. */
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
  const whitening = whiten(classes.reduce(mergeMoments).scatter);
  if (!whitening) return -1;
  const within = classes.flatMap(({ scatter }) => whitening.matrix.map((row) => dot(row, multiply(scatter, row))));
  return Math.max(0, columns.length - sum(within));
}

/** Adds to the chosen columns, one at a time, those of the candidates that best tell the classes apart, up to two. */
export function tellingAxes(
  sample: Sample,
  truth: ArrayLike<number>,
  candidates: readonly number[],
  chosen: readonly number[] = [],
): readonly number[] {
  const rest = candidates.filter((column) => !chosen.includes(column));
  if (chosen.length === 2 || rest.length === 0) return chosen;
  const scores = rest.map((column) => separation(sample, truth, [...chosen, column]));
  const best = Math.max(...scores);
  return best < 0 ? chosen : tellingAxes(sample, truth, candidates, [...chosen, rest[scores.indexOf(best)]]);
}
