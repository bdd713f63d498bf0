import type { SavedCategoryTables } from "@densitas/schemas";
import { bayesClassifier, type ClassifierEstimator } from "../classify/bayes-classifier.ts";
import { categoryTables } from "../classify/categories.ts";
import type { ClassEstimator, ClassFit, ClassSample } from "../classify/class-model.ts";
import { joinFits } from "../classify/column-groups.ts";
import { type Sample, selectColumns, variablesOf } from "../data/sample.ts";
import { droppedColumnNotes, noUsableColumnError } from "../data/training.ts";
import { stratifiedFolds, subsample } from "../evaluate/folds.ts";
import { countObservations, type DistinctRows } from "../evaluate/observations.ts";
import { pick, range, sum } from "../numeric/arrays.ts";
import { type Random, randomSource, type Seed } from "../numeric/random.ts";
import { listed, quoted } from "../wording.ts";
import { type Axis, fitAxes, onAxes } from "./axes.ts";
import { blendOf } from "./blend.ts";
import { fitTables, trialsOf, tryMembers, tryTables } from "./held-out.ts";
import { compact, type Layout } from "./layout.ts";
import { layoutFitter, plansFor, shapeOf } from "./plans.ts";
import { type Weighing, weigh } from "./weighing.ts";

/** Options of the default classifier. */
export interface AutoOptions {
  /** Fixes the folds, the subsample and the starts of k-means. */
  readonly seed?: Seed;
}

/** Selection takes as many rows as hold this many cells, within the bounds below. */
const SELECTION_CELLS = 200_000;
const SELECTION_ROWS = { least: 1000, most: 8000 };
/** The most held-out rows, and the most of them × classes. */
const HELD_OUT = { rows: 3000, cells: 60_000 };
/** More categorical columns than this share their exponents. */
const MAX_TABLE_GROUPS = 64;

/** Scales the weights to sum to the number of observations: copies of a measurement are no fresh evidence. */
function asEvidence(classes: readonly DistinctRows[]): DistinctRows[] {
  const scale = sum(classes.map((own) => sum(own.observations))) / sum(classes.map((own) => sum(own.weights)));
  return classes.map((own) => ({ ...own, weights: own.weights.map((weight) => weight * scale) }));
}

/** Fits the chosen members to all rows. Those of one plan share its layout. */
function fitLayouts(
  classes: readonly Sample[],
  axes: readonly Axis[],
  { members }: Weighing,
  random: Random,
): Layout[] {
  const plans = [...new Set(members.map(({ candidate }) => candidate.plan))];
  return [...new Set(plans.map(({ warped }) => warped))].flatMap((warped) => {
    const fit = layoutFitter(
      classes.map((sample) => onAxes(sample, axes, warped)),
      random,
    );
    return plans.flatMap((plan) => {
      const summaries = plan.warped === warped && fit(plan);
      if (!summaries) return [];
      const own = plan.recipes.flatMap((recipe) => {
        const chosen = members.filter(({ candidate }) => candidate.plan === plan && candidate.recipe === recipe);
        const exponentOf = (tail: number): number =>
          chosen.find(({ candidate }) => candidate.tail === tail)?.exponent ?? 0;
        return chosen.length > 0
          ? [{ ...shapeOf(recipe, summaries), exponents: [exponentOf(0), exponentOf(1)] as const }]
          : [];
      });
      return [compact({ warped, ...summaries, members: own })];
    });
  });
}

/** The tables of the categorical columns, each raised to the exponent of its group. */
function temperedTables(
  classes: readonly Sample[],
  columns: readonly number[],
  exponents: readonly number[],
): ClassFit | undefined {
  const saved = fitTables(classes, columns)?.toJSON() as SavedCategoryTables | undefined;
  if (!saved) return undefined;
  const tables = saved.tables.map((table, at) =>
    table.map((shares) => shares?.map((share) => share ** exponents[at % exponents.length]) ?? null),
  );
  return { model: categoryTables({ classCount: classes.length, tables }), notes: [] };
}

function fitBlend(given: readonly ClassSample[], random: Random): ClassFit {
  const variables = variablesOf(given[0].sample.columns.length, given[0].sample.variables);
  const numeric = range(variables.length).filter((column) => !variables[column].categories);
  const categorical = range(variables.length).filter((column) => variables[column].categories);
  const classes = asEvidence(countObservations(given.map(({ sample }) => sample)));
  const numbersOf = (samples: readonly Sample[]): Sample[] => samples.map((sample) => selectColumns(sample, numeric));

  const most = Math.max(SELECTION_ROWS.least, Math.min(SELECTION_ROWS.most, SELECTION_CELLS / variables.length));
  const chosen = subsample(classes, most, random);
  const sizes = chosen.map(({ size }) => size);
  const { trials, truth } = trialsOf(
    stratifiedFolds(chosen, sum(sizes) < 200 ? 5 : 4, random),
    classes.map(({ weights }) => sum(weights)),
    Math.min(HELD_OUT.rows, Math.ceil(HELD_OUT.cells / classes.length)),
  );
  const axes = fitAxes(numbersOf(subsample(chosen, SELECTION_ROWS.least, random)));
  const plans =
    numeric.length > 0
      ? plansFor(
          sizes,
          numeric.length,
          axes.some(({ power }) => power !== 1),
        )
      : [];
  const groups = range(Math.min(MAX_TABLE_GROUPS, categorical.length)).map((group) =>
    categorical.filter((_, at) => at % MAX_TABLE_GROUPS === group),
  );
  const weighing = weigh(
    tryMembers(trials, truth, numeric, axes, plans, random),
    groups.map((columns) => tryTables(trials, truth, columns)),
    truth,
  );

  const fits: { columns: number[]; fit: ClassFit }[] = [];
  if (numeric.length > 0) {
    const layouts = fitLayouts(numbersOf(classes), axes, weighing, random);
    fits.push({ columns: numeric, fit: { model: blendOf({ classCount: classes.length, axes, layouts }), notes: [] } });
  }
  const tables = categorical.length > 0 && temperedTables(classes, categorical, weighing.tables);
  if (tables) fits.push({ columns: categorical, fit: tables });
  if (fits.length === 0) throw noUsableColumnError();
  const idle = categorical.filter((column) => !fitTables(classes, [column]));
  const notes = droppedColumnNotes(pick(variables, idle), "constant");
  const lone = given.filter((_, index) => classes[index].size === 1).map(({ label }) => quoted(label));
  if (lone.length > 0 && numeric.length > 0) {
    const message = `Class ${listed(lone)}: only one distinct row, which the model holds as the mean; the spread is borrowed from the other classes.`;
    notes.push({ code: "one-row-class", message });
  }
  return joinFits(variables.length, fits, notes);
}

/** Fits all classes with the blend that predicts held-out rows best. */
export function autoClasses({ seed }: AutoOptions = {}): ClassEstimator {
  return { categorical: true, fitClasses: (classes) => fitBlend(classes, randomSource(seed)) };
}

/** The default classifier: a blend of Student t class densities, chosen and tempered on held-out rows. */
export function autoClassifier(options?: AutoOptions): ClassifierEstimator {
  return bayesClassifier(autoClasses(options));
}
