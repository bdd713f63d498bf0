import type { Note, Variable } from "@densitas/schemas";
import { columnName, selectColumns, variablesOf } from "../data/sample.ts";
import { droppedColumnNotes, noUsableColumnError } from "../data/training.ts";
import { product } from "../density/product.ts";
import { DensitasError } from "../errors.ts";
import { range } from "../numeric/arrays.ts";
import { asParts, partOf } from "../summaries/summary.ts";
import { counted } from "../wording.ts";
import { type ClassEstimator, type ClassFit, classDensities, fromSummaries } from "./class-model.ts";
import { withProfile } from "./profile.ts";

/** The most notes of one kind that the columns of a table may give. */
const MAX_REPEATS = 6;

function withoutRepeats(notes: readonly Note[]): Note[] {
  return [...new Set(notes.map(({ code }) => code))].flatMap((code) => {
    const alike = notes.filter((note) => note.code === code);
    if (alike.length <= MAX_REPEATS) return alike;
    const message = `There are ${counted(alike.length - MAX_REPEATS + 1, "more note")} of this kind.`;
    return [...alike.slice(0, MAX_REPEATS - 1), { code, message }];
  });
}

/** The fit to one column, unless it tells nothing. */
function fitColumn(
  variables: readonly Variable[],
  index: number,
  fit: (index: number) => ClassFit,
): ClassFit | undefined {
  try {
    return fit(index);
  } catch (error) {
    if (!(error instanceof DensitasError)) throw error;
    if (error.code === "no-usable-column") return undefined;
    if (error.place.column !== undefined) throw error;
    throw new DensitasError(error.code, `${columnName(variables, index)}, ${error.message}`, {
      ...error.place,
      column: variables[index].name,
    });
  }
}

/** Fits each column, and multiplies the densities of each class. A column that tells nothing is left out. */
function fitColumns(variables: readonly Variable[], fit: (index: number) => ClassFit): ClassFit {
  const fits = variables.map((_, index) => fitColumn(variables, index, fit));
  const used = fits.find((own) => own);
  if (!used) throw noUsableColumnError();
  const densities = range(used.model.classCount).map((at) =>
    product(fits.map((own) => own?.model.densities?.[at] ?? null)),
  );
  const idle = variables.filter((_, index) => !fits[index]);
  return {
    model: classDensities(densities),
    notes: [...droppedColumnNotes(idle, "constant"), ...withoutRepeats(fits.flatMap((own) => own?.notes ?? []))],
    profile: fits.flatMap((own, index) => (own?.profile ?? []).map(({ moments }) => ({ columns: [index], moments }))),
  };
}

/** The naive assumption: within a class, columns are independent. `column` must give a density for each class. */
export function independentColumns(column: ClassEstimator): ClassEstimator {
  return { ...columnByColumn(withProfile(column)), profiled: true, categorical: column.categorical };
}

function columnByColumn(column: ClassEstimator): ClassEstimator {
  const { sufficient } = column;
  if (!sufficient) {
    return {
      fitClasses(classes) {
        const { columns, variables } = classes[0].sample;
        return fitColumns(variablesOf(columns.length, variables), (index) =>
          column.fitClasses(classes.map(({ label, sample }) => ({ label, sample: selectColumns(sample, [index]) }))),
        );
      },
    };
  }
  return fromSummaries({
    summarize(given) {
      const sample = { ...given, variables: variablesOf(given.columns.length, given.variables) };
      const parts = sample.columns.map((_, index) => ({
        name: String(index),
        summary: sufficient.summarize(selectColumns(sample, [index])),
      }));
      return { kind: "parts", parts };
    },
    moments: sufficient.moments && "by-column",
    estimate(classes, given) {
      const variables = variablesOf(asParts(classes[0].summary).parts.length, given);
      return fitColumns(variables, (index) =>
        sufficient.estimate(
          classes.map((member) => ({ ...member, summary: partOf(member.summary, String(index)) })),
          [variables[index]],
        ),
      );
    },
  });
}
