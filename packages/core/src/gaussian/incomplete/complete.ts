import type { IncompleteMoments, Moments, Note, Variable } from "@densitas/schemas";
import { variablesOf } from "../../data/sample.ts";
import { droppedColumnNotes, noUsableColumnError } from "../../data/training.ts";
import { others, pick, range } from "../../numeric/arrays.ts";
import { squareMatrix } from "../../numeric/matrix.ts";
import { checkSpread, mergeMoments, overAllClasses, varies } from "../../summaries/moments.ts";
import { counted } from "../../wording.ts";
import { expectAndMaximize } from "./em.ts";
import { grouped, presentMoments, selectIncomplete, weightOf, widened } from "./summary.ts";

/** How to complete moments. */
export interface CompletionOptions {
  /** Set where all classes have one covariance. */
  readonly shared?: boolean;
  readonly variables?: readonly Variable[];
  /** The move, in standard deviations, below which the iteration stops. */
  readonly tolerance?: number;
}

/** Moments in which missing cells are integrated out. */
export interface CompletedMoments {
  /** For each class, over `columns`. */
  readonly moments: readonly Moments[];
  /** The columns that were kept. Where cells are missing, empty, constant and redundant ones are not. */
  readonly columns: readonly number[];
  /** For each class, whether its rows alone would have given a singular covariance. */
  readonly weak: readonly boolean[];
  readonly notes: readonly Note[];
}

/** The moments of each class at the maximum of the normal likelihood of the cells that are present. */
export function completeMoments(
  given: readonly (Moments | IncompleteMoments)[],
  { shared = false, variables: named, tolerance = 1e-10 }: CompletionOptions = {},
): CompletedMoments {
  if (given.every((summary) => summary.kind === "moments")) {
    return { moments: given, columns: range(given[0].origin.length), weak: given.map(() => false), notes: [] };
  }
  const summaries = given.map((summary) => grouped(widened(summary)));
  const variables = variablesOf(summaries[0].dimension, named);
  const present = summaries.map(presentMoments);
  const totals = variables.map((_, column) => overAllClasses(present.map((own) => own[column])));
  const notes = droppedColumnNotes(
    variables.filter((_, column) => !varies(totals[column])),
    "constant",
  );
  if (summaries.some(({ folded }) => folded > 0)) {
    const message =
      "Some missing cells were integrated out before all rows were seen, so the fit is near the maximum of the likelihood, not at it.";
    notes.push({ code: "folded-rows", message });
  }
  totals.forEach((total, column) => {
    if (total) checkSpread(total, [variables[column]]);
  });

  const complete = (columns: readonly number[]): CompletedMoments => {
    if (columns.length === 0) throw noUsableColumnError();
    const classes = summaries.map((summary, index) => ({
      summary: selectIncomplete(summary, columns),
      present: pick(present[index], columns),
    }));
    const told = classes.filter(({ summary }) => weightOf(summary) > 0);
    const fit = expectAndMaximize(told, pick(totals, columns) as Moments[], { shared, tolerance });
    if (fit.redundant.length > 0) {
      notes.push(...droppedColumnNotes(pick(variables, pick(columns, fit.redundant)), "redundant"));
      return complete(pick(columns, others(columns.length, fit.redundant)));
    }
    if (fit.pooledWeak) {
      const message = `Too few rows have all ${counted(columns.length, "column")}, so missing cells were integrated out under correlations shrunk toward zero.`;
      notes.push({ code: "shrunk-covariance", message });
    }
    if (!fit.converged) {
      const message = "So many cells are missing that the fit was stopped short of the maximum of the likelihood.";
      notes.push({ code: "no-convergence", message });
    }
    // A column that never varies within a class has no variance, whatever was lent to it on the way.
    const flat = columns.map((column) => present.every(({ [column]: own }) => own && own.weight > 1 && !varies(own)));
    const moments: Moments[] = fit.moments.map((own) => ({
      ...own,
      scatter: squareMatrix(columns.length, (i, j) => (flat[i] || flat[j] ? 0 : own.scatter[i][j])),
    }));
    const total = moments.reduce(mergeMoments);
    // A class without a single cell looks like all the others together, and counts as one row.
    const unknown = {
      ...total,
      weight: 1,
      scatter: squareMatrix(columns.length, (i, j) => total.scatter[i][j] / total.weight),
    };
    const places = classes.map((member) => told.indexOf(member));
    return {
      moments: places.map((place) => moments[place] ?? unknown),
      columns,
      weak: places.map((place) => fit.weak[place] ?? false),
      notes,
    };
  };
  return complete(range(variables.length).filter((column) => varies(totals[column])));
}
