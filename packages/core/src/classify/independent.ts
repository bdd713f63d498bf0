import type { Note, Variable } from "@densitas/schemas";
import { columnName, selectColumns, variablesOf } from "../data/sample.ts";
import { droppedColumnNotes } from "../data/training.ts";
import type { Fit } from "../density/estimator.ts";
import { product } from "../density/product.ts";
import { DensitasError } from "../errors.ts";
import { range } from "../numeric/arrays.ts";
import { asParts, partOf } from "../summaries/summary.ts";
import { type ClassEstimator, type ClassModel, classDensities, fromSummaries } from "./class-model.ts";

/** Fits each column, and multiplies the densities of each class. A column that tells nothing is left out. */
function fitColumns(variables: readonly Variable[], fit: (index: number) => Fit<ClassModel>): Fit<ClassModel> {
  const notes: Note[] = [];
  const models = variables.map((_, index) => {
    try {
      const result = fit(index);
      notes.push(...result.notes);
      return result.model;
    } catch (error) {
      if (!(error instanceof DensitasError)) throw error;
      if (error.code === "no-usable-column") return undefined;
      if (error.place.column !== undefined) throw error;
      throw new DensitasError(error.code, `${columnName(variables, index)}, ${error.message}`, {
        ...error.place,
        column: variables[index].name,
      });
    }
  });
  const used = models.find((model) => model);
  if (!used) throw new DensitasError("no-usable-column", "no column varies, so nothing tells the classes apart");
  const densities = range(used.classCount).map((at) => product(models.map((model) => model?.densities?.[at] ?? null)));
  const dropped = droppedColumnNotes(
    variables.filter((_, index) => !models[index]),
    "constant",
  );
  return { model: classDensities(densities), notes: [...dropped, ...notes] };
}

/** The naive assumption: within a class, columns are independent. `column` must give a density for each class. */
export function independentColumns(column: ClassEstimator): ClassEstimator {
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
