// Every classifier keeps the moments of its classes, whatever their densities: they show which columns
// never vary, and which rows are novel.
import type { IncompleteMoments, Moments, Summary, Variable } from "@densitas/schemas";
import { type Sample, selectColumns, variablesOf } from "../data/sample.ts";
import { droppedColumnNotes, noUsableColumnError } from "../data/training.ts";
import { DensitasError } from "../errors.ts";
import { completeMoments } from "../gaussian/incomplete/complete.ts";
import { ROUGH_TOLERANCE } from "../gaussian/incomplete/em.ts";
import { dimensionOf, presentMoments, summarizeIncomplete, widened } from "../gaussian/incomplete/summary.ts";
import { others, pick, range, sum } from "../numeric/arrays.ts";
import { overAllClasses, varies } from "../summaries/moments.ts";
import { asIncomplete, asParts, namedParts, partOf } from "../summaries/summary.ts";
import type { ClassEstimator, ClassFit, ClassSample, Profile } from "./class-model.ts";
import { joinFits } from "./column-groups.ts";

/** Past this many columns, their correlations would cost more than many a fit. */
const MAX_CORRELATED = 100;

type Statistics = Moments | IncompleteMoments;

/** The groups of numeric columns whose moments are kept. */
function groupsOf(variables: readonly Variable[]): number[][] {
  const numeric = range(variables.length).filter((column) => !variables[column].categories);
  return numeric.length > 0 && numeric.length <= MAX_CORRELATED ? [numeric] : numeric.map((column) => [column]);
}

function summarizeGroups(sample: Sample): Statistics[] {
  const groups = groupsOf(variablesOf(sample.columns.length, sample.variables));
  return groups.map((columns) => summarizeIncomplete(selectColumns(sample, columns)));
}

function unnamedVariables(summary: Summary): readonly Variable[] {
  const groups = asParts(summary).parts.filter(({ name }) => name !== "fit");
  return variablesOf(sum(groups.map((group) => dimensionOf(asIncomplete(group.summary)))));
}

/** The numeric columns that are constant or empty. */
function idleColumns(variables: readonly Variable[], classes: readonly Statistics[][]): number[] {
  return groupsOf(variables).flatMap((columns, group) => {
    const present = classes.map((own) => presentMoments(widened(own[group])));
    return columns.filter((_, at) => !varies(overAllClasses(present.map((own) => own[at]))));
  });
}

function profileOf(variables: readonly Variable[], classes: readonly Statistics[][]): Profile {
  return groupsOf(variables).flatMap((group, index) => {
    try {
      const { moments, columns } = completeMoments(
        classes.map((own) => own[index]),
        { tolerance: ROUGH_TOLERANCE },
      );
      return [{ columns: pick(group, columns), moments }];
    } catch (error) {
      // Columns that have no moments to speak of may still suit the estimator.
      if (error instanceof DensitasError) return [];
      throw error;
    }
  });
}

/** Gives the fit a profile, and leaves out the columns that never vary. */
function fitVarying(estimator: ClassEstimator, classes: readonly ClassSample[]): ClassFit {
  const { columns: all, variables: given } = classes[0].sample;
  const variables = variablesOf(all.length, given);
  const statistics = classes.map(({ sample }) => summarizeGroups(sample));
  const idle = idleColumns(variables, statistics);
  const columns = others(all.length, idle);
  if (columns.length === 0) throw noUsableColumnError();
  const fit = estimator.fitClasses(
    columns.length === all.length
      ? classes
      : classes.map(({ label, sample }) => ({ label, sample: selectColumns(sample, columns) })),
  );
  const notes = droppedColumnNotes(pick(variables, idle), "constant");
  return { ...joinFits(all.length, [{ columns, fit }], notes), profile: profileOf(variables, statistics) };
}

/** The estimator with a profile in its fits, where it does not give one itself. */
export function withProfile(estimator: ClassEstimator): ClassEstimator {
  if (estimator.profiled) return estimator;
  const { sufficient } = estimator;
  return {
    ...estimator,
    profiled: true,
    fitClasses: (classes) => fitVarying(estimator, classes),
    sufficient: sufficient && {
      summarize: (sample) =>
        namedParts([
          ["fit", sufficient.summarize(sample)],
          ...summarizeGroups(sample).map((own, index): [string, Summary] => [String(index), own]),
        ]),
      estimate(classes, given) {
        const variables = given ?? unnamedVariables(classes[0].summary);
        const groups = groupsOf(variables);
        const statistics = classes.map(({ summary }) =>
          groups.map((columns, index) => asIncomplete(partOf(summary, String(index)), columns.length)),
        );
        if (idleColumns(variables, statistics).length === variables.length) throw noUsableColumnError();
        const own = classes.map((member) => ({ ...member, summary: partOf(member.summary, "fit") }));
        return { ...sufficient.estimate(own, given), profile: profileOf(variables, statistics) };
      },
    },
  };
}

/** The variables, with a mark on those that never varied. */
export function markIdle(variables: readonly Variable[], profile: Profile, notes: ClassFit["notes"]): Variable[] {
  const anyIdle = notes.some(({ code }) => code === "constant-column");
  const varying = new Set(
    profile.flatMap(({ columns, moments }) =>
      columns.filter((_, at) => moments.some(({ min, max }) => min[at] < max[at] || min[at] !== moments[0].min[at])),
    ),
  );
  return variables.map(({ idle: _, ...variable }, column) =>
    !anyIdle || (variable.categories ? variable.categories.length > 1 : varying.has(column))
      ? variable
      : { ...variable, idle: true },
  );
}
