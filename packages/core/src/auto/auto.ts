import { bayesClassifier, type ClassifierEstimator } from "../classify/bayes-classifier.ts";
import type { ClassFit, ClassModel, ClassSample } from "../classify/class-model.ts";
import { joinFits } from "../classify/column-groups.ts";
import { type Sample, selectColumns, variablesOf } from "../data/sample.ts";
import { droppedColumnNotes, noUsableColumnError } from "../data/training.ts";
import { subsample } from "../evaluate/folds.ts";
import { countObservations, type DistinctRows } from "../evaluate/observations.ts";
import { others, pick, range, sum } from "../numeric/arrays.ts";
import { type Random, randomSource, type Seed } from "../numeric/random.ts";
import { checkNames } from "../options.ts";
import { listed, quoted } from "../wording.ts";
import { type Axis, fitAxes, onAxes } from "./axes.ts";
import { blendOf } from "./blend.ts";
import { tryMembers, tryTables } from "./held-out.ts";
import { compact, type Layout, type Summaries } from "./layout.ts";
import { layoutFitter, type Plan, plansFor, shapeOf } from "./plans.ts";
import { fitTables, tableGroups, temperedTables } from "./tables.ts";
import { trialsOf } from "./trials.ts";
import { type Weighing, weigh } from "./weighing.ts";

/** Options of the default classifier. */
export interface AutoOptions {
  /** Fixes the folds, the subsample and the starts of k-means. */
  readonly seed?: Seed;
}

/** Selection takes as many rows as hold this many cells, within the bounds below. */
const SELECTION_CELLS = 200_000;
const SELECTION_ROWS = { least: 1000, most: 8000 };

/** Scales the weights to sum to the number of observations: copies of a measurement are no fresh evidence. */
function asEvidence(classes: readonly DistinctRows[]): DistinctRows[] {
  const scale = sum(classes.map((own) => sum(own.observations))) / sum(classes.map((own) => sum(own.weights)));
  return classes.map((own) => ({ ...own, weights: own.weights.map((weight) => weight * scale) }));
}

function numbersOf(classes: readonly Sample[], numeric: readonly number[]): Sample[] {
  return classes.map((sample) => selectColumns(sample, numeric));
}

/** What a subsample of the rows decides. */
interface Selection extends Weighing {
  readonly axes: readonly Axis[];
}

/** Tries every candidate on held-out rows, and weighs them. */
function select(
  classes: readonly DistinctRows[],
  numeric: readonly number[],
  categorical: readonly number[],
  random: Random,
): Selection {
  const affordable = SELECTION_CELLS / classes[0].columns.length;
  const chosen = subsample(classes, Math.max(SELECTION_ROWS.least, Math.min(SELECTION_ROWS.most, affordable)), random);
  const totals = classes.map(({ weights }) => sum(weights));
  const trials = trialsOf(chosen, totals, random);
  const axes = fitAxes(numbersOf(subsample(chosen, SELECTION_ROWS.least, random), numeric));
  const sizes = chosen.map(({ size }) => size);
  const candidates = tryMembers(trials, numeric, axes, plansFor(sizes, axes), random);
  const tables = tableGroups(categorical).map((columns) => tryTables(trials, columns));
  return { ...weigh(candidates, tables, trials.truth), axes };
}

/** The members of a plan that were chosen, with the exponent of each tail. */
function chosenMembers(plan: Plan, summaries: Summaries, { members }: Weighing): Layout["members"] {
  return plan.recipes.flatMap((recipe) => {
    const tails = members.filter(({ candidate }) => candidate.plan === plan && candidate.recipe === recipe);
    if (tails.length === 0) return [];
    const exponentOf = (tail: number): number => tails.find(({ candidate }) => candidate.tail === tail)?.exponent ?? 0;
    return { ...shapeOf(recipe, summaries), exponents: [exponentOf(0), exponentOf(1)] as const };
  });
}

/** Fits the chosen members to all rows of the numeric columns. Those of one plan share its layout. */
function fitMembers(classes: readonly Sample[], selection: Selection, random: Random): ClassModel {
  const { axes, members } = selection;
  const plans = [...new Set(members.map(({ candidate }) => candidate.plan))];
  const layouts: Layout[] = [];
  for (const warped of new Set(plans.map((plan) => plan.warped))) {
    const placed = classes.map((sample) => onAxes(sample, axes, warped));
    const fit = layoutFitter(placed, random);
    for (const plan of plans.filter((plan) => plan.warped === warped)) {
      const summaries = fit(plan);
      if (summaries)
        layouts.push(compact({ warped, ...summaries, members: chosenMembers(plan, summaries, selection) }));
    }
  }
  return blendOf({ classCount: classes.length, axes, layouts });
}

function fitBlend(given: readonly ClassSample[], random: Random): ClassFit {
  const variables = variablesOf(given[0].sample.columns.length, given[0].sample.variables);
  const categorical = range(variables.length).filter((column) => variables[column].categories);
  const numeric = others(variables.length, categorical);
  const classes = asEvidence(countObservations(given.map(({ sample }) => sample)));
  const selection = select(classes, numeric, categorical, random);

  const blend = numeric.length > 0 && fitMembers(numbersOf(classes, numeric), selection, random);
  const tables = categorical.length > 0 && temperedTables(classes, categorical, selection.tables);
  const fits: { columns: number[]; fit: ClassFit }[] = [];
  if (blend) fits.push({ columns: numeric, fit: { model: blend, notes: [] } });
  if (tables) fits.push({ columns: categorical, fit: { model: tables, notes: [] } });
  if (fits.length === 0) throw noUsableColumnError();

  const constant = categorical.filter((column) => !fitTables(classes, [column]));
  const notes = droppedColumnNotes(pick(variables, constant), "constant");
  const lone = given.filter((_, index) => classes[index].size === 1).map(({ label }) => quoted(label));
  if (lone.length > 0 && blend) {
    const message = `Class ${listed(lone)}: only one distinct row, which the model holds as the mean; the spread is borrowed from the other classes.`;
    notes.push({ code: "one-row-class", message });
  }
  return joinFits(variables.length, fits, notes);
}

/** The default classifier: a blend of Student t class densities, chosen and tempered on held-out rows. */
export function autoClassifier(options: AutoOptions = {}): ClassifierEstimator {
  checkNames("autoClassifier", options, ["seed"]);
  const { seed } = options;
  return bayesClassifier({ categorical: true, fitClasses: (classes) => fitBlend(classes, randomSource(seed)) });
}
