// For estimators of several variables that take complete rows alone.
import type { Note } from "@densitas/schemas";
import { completeRows, incompleteColumns } from "../data/missing.ts";
import { filterRows, selectColumns, totalWeight } from "../data/sample.ts";
import { skippedRowsNotes } from "../data/training.ts";
import { completeMoments } from "../gaussian/incomplete/complete.ts";
import { ROUGH_TOLERANCE } from "../gaussian/incomplete/em.ts";
import { fillMissing } from "../gaussian/incomplete/fill.ts";
import { summarizeIncomplete } from "../gaussian/incomplete/summary.ts";
import { classCovariances } from "../gaussian/regularize.ts";
import { sum } from "../numeric/arrays.ts";
import { meanOf } from "../summaries/moments.ts";
import { asCounts, namedParts, partOf } from "../summaries/summary.ts";
import {
  type ClassEstimator,
  type ClassFit,
  type ClassSample,
  type ClassSufficient,
  fromSummaries,
} from "./class-model.ts";
import { joinFits } from "./column-groups.ts";

const FILLED: Note = {
  code: "filled-cells",
  message:
    "This model cannot integrate a missing cell out in training, so each was set to its expected value, given its class and the rest of its row.",
};

function fitFilled(estimator: ClassEstimator, classes: readonly ClassSample[]): ClassFit {
  if (classes.every(({ sample }) => incompleteColumns(sample).length === 0)) return estimator.fitClasses(classes);
  const { columns: all, variables } = classes[0].sample;
  const summaries = classes.map(({ sample }) => summarizeIncomplete(sample));
  const { moments, columns, weak, notes } = completeMoments(summaries, { variables, tolerance: ROUGH_TOLERANCE });
  const { covariances } = classCovariances(
    moments,
    classes.map(({ label }) => label),
    undefined,
    weak,
  );
  const filled = classes.map(({ label, sample }, index) => {
    const own = selectColumns(sample, columns);
    // A row without any cell says nothing of the density.
    const told = filterRows(own, (row) => own.columns.some((column) => !Number.isNaN(column[row])));
    return { label, sample: fillMissing(told, meanOf(moments[index]), covariances[index].whitening) };
  });
  const dropped = notes.filter(({ code }) => code.endsWith("-column"));
  return joinFits(all.length, [{ columns, fit: estimator.fitClasses(filled) }], [FILLED, ...dropped]);
}

/** Statistics are taken before the expected values can be known, so their rows are skipped and counted. */
function countingSkipped({ summarize, estimate }: ClassSufficient): ClassSufficient {
  return {
    summarize(sample) {
      const weights = [totalWeight(sample) - totalWeight(completeRows(sample))];
      return namedParts([
        ["rows", summarize(sample)],
        ["skipped", { kind: "counts", values: [0], weights }],
      ]);
    },
    estimate(classes, variables) {
      const skipped = sum(classes.flatMap(({ summary }) => asCounts(partOf(summary, "skipped")).weights));
      const fit = estimate(
        classes.map((member) => ({ ...member, summary: partOf(member.summary, "rows") })),
        variables,
      );
      return { ...fit, notes: [...skippedRowsNotes(Math.ceil(skipped)), ...fit.notes] };
    },
  };
}

/** The estimator on rows whose missing cells are filled in under normal classes, with a note. */
export function withFilledCells(estimator: ClassEstimator): ClassEstimator {
  if (estimator.sufficient) return fromSummaries(countingSkipped(estimator.sufficient));
  return { fitClasses: (classes) => fitFilled(estimator, classes) };
}
