import type { Variable } from "@densitas/schemas";
import { columnName, selectColumns, variablesOf } from "../data/sample.ts";
import { droppedColumnNotes, noUsableColumnError } from "../data/training.ts";
import { product } from "../density/product.ts";
import { DensitasError } from "../errors.ts";
import { range } from "../numeric/arrays.ts";
import { asParts, partOf } from "../summaries/summary.ts";
import { type ClassEstimator, type ClassFit, classDensities, fromSummaries } from "./class-model.ts";
import { withProfile } from "./profile.ts";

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
    notes: [...droppedColumnNotes(idle, "constant"), ...fits.flatMap((own) => own?.notes ?? [])],
    profile: fits.flatMap((own, index) => (own?.profile ?? []).map(({ moments }) => ({ columns: [index], moments }))),
  };
}

/** The naive assumption: within a class, columns are independent. `column` must give a density for each class. */
export function independentColumns(column: ClassEstimator): ClassEstimator {
  return { ...columnByColumn(withProfile(column)), profiled: true };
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
