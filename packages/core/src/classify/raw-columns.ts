import type { Summary, Variable } from "@densitas/schemas";
import { selectColumns } from "../data/sample.ts";
import { droppedColumnNotes } from "../data/training.ts";
import { DensitasError } from "../errors.ts";
import { pick, range } from "../numeric/arrays.ts";
import { isEmpty, namedParts, partOf } from "../summaries/summary.ts";
import { categoryClasses } from "./categories.ts";
import type { ClassEstimator, ClassFit, ClassSufficient } from "./class-model.ts";
import { joinFits } from "./column-groups.ts";

/** The columns of one kind, and how they are fitted. */
interface Side {
  readonly name: "numbers" | "categories";
  readonly columns: readonly number[];
  readonly estimator: ClassEstimator;
}

function hasCategories(variables?: readonly Variable[]): variables is readonly Variable[] {
  return variables?.some(({ categories }) => categories) ?? false;
}

function sidesOf(variables: readonly Variable[], numbers: ClassEstimator): Side[] {
  const columns = range(variables.length);
  const sides: Side[] = [
    { name: "numbers", columns: columns.filter((at) => !variables[at].categories), estimator: numbers },
    { name: "categories", columns: columns.filter((at) => variables[at].categories), estimator: categoryClasses() },
  ];
  return sides.filter((side) => side.columns.length > 0);
}

/** Fits both sides. One in which no column varies is left out, as long as the other remains. */
function fitSides(variables: readonly Variable[], numbers: ClassEstimator, fit: (side: Side) => ClassFit): ClassFit {
  const sides = sidesOf(variables, numbers);
  const idle: Variable[] = [];
  const fits = sides.flatMap((side) => {
    try {
      return [{ columns: side.columns, fit: fit(side) }];
    } catch (error) {
      if (!(error instanceof DensitasError) || error.code !== "no-usable-column") throw error;
      idle.push(...pick(variables, side.columns));
      if (idle.length === variables.length) throw error;
      return [];
    }
  });
  return joinFits(variables.length, fits, droppedColumnNotes(idle, "constant"));
}

function bothSufficient(numbers: ClassEstimator, { summarize, moments, estimate }: ClassSufficient): ClassSufficient {
  const sufficientOf = ({ estimator }: Side): ClassSufficient => estimator.sufficient as ClassSufficient;
  return {
    moments,
    summarize(sample) {
      if (!hasCategories(sample.variables)) return summarize(sample);
      return namedParts(
        sidesOf(sample.variables, numbers).map((side): [string, Summary] => [
          side.name,
          sufficientOf(side).summarize(selectColumns(sample, side.columns)),
        ]),
      );
    },
    estimate(classes, variables) {
      if (!hasCategories(variables)) {
        const { summary } = classes[0];
        if (summary.kind !== "parts" || isEmpty(partOf(summary, "categories"))) return estimate(classes, variables);
        throw new DensitasError("invalid-option", "statistics of categorical columns need their variables");
      }
      return fitSides(variables, numbers, (side) =>
        sufficientOf(side).estimate(
          classes.map((member) => ({ ...member, summary: partOf(member.summary, side.name) })),
          pick(variables, side.columns),
        ),
      );
    },
  };
}

/** Fits the numeric columns with this estimator, and multiplies its densities by those of the categorical ones. */
export function withCategories(numbers: ClassEstimator): ClassEstimator {
  return {
    sufficient: numbers.sufficient && bothSufficient(numbers, numbers.sufficient),
    fitClasses(classes) {
      const { variables } = classes[0].sample;
      if (!hasCategories(variables)) return numbers.fitClasses(classes);
      return fitSides(variables, numbers, ({ columns, estimator }) =>
        estimator.fitClasses(classes.map(({ label, sample }) => ({ label, sample: selectColumns(sample, columns) }))),
      );
    },
  };
}
