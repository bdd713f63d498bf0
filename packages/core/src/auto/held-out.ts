import { type Sample, selectColumns } from "../data/sample.ts";
import { scoreSample } from "../density/scorer.ts";
import type { Random } from "../numeric/random.ts";
import { type Axis, onAxes } from "./axes.ts";
import type { Summaries } from "./layout.ts";
import { memberScorers, TAILS } from "./member.ts";
import { layoutFitter, type Plan, type Recipe, shapeOf } from "./plans.ts";
import { fitTables } from "./tables.ts";
import type { Trial, Trials, Truth } from "./trials.ts";

/** One member with one tail, and its held-out log densities, laid out as a term's. */
export interface Candidate {
  readonly plan: Plan;
  readonly recipe: Recipe;
  readonly tail: number;
  readonly values: Float64Array;
}

/** Writes a trial's log densities, one column for each class, into a term's values. */
function record(columns: readonly Float64Array[], { codes, first }: Trial, values: Float64Array): void {
  for (let row = 0, at = first * columns.length; row < codes.length; row++) {
    const own = columns[codes[row]][row];
    for (let index = 0; index < columns.length; index++) values[at++] = columns[index][row] - own;
  }
}

function emptyValues({ codes, logPriors }: Truth): Float64Array {
  return new Float64Array(codes.length * logPriors.length);
}

/** Scores a trial's held-out rows under one recipe, whose tails are these candidates. */
function tryRecipe(tails: readonly Candidate[], layout: Summaries, rows: Sample, trial: Trial): void {
  const classCount = layout.classes.length;
  const { complete, incomplete } = memberScorers(layout, shapeOf(tails[0].recipe, layout), TAILS);
  const logs = scoreSample(rows, TAILS.length * classCount, complete, { incomplete });
  for (const { tail, values } of tails) record(logs.slice(tail * classCount, (tail + 1) * classCount), trial, values);
}

/** Tries every member of the plans on these numeric columns. */
export function tryMembers(
  { trials, truth }: Trials,
  columns: readonly number[],
  axes: readonly Axis[],
  plans: readonly Plan[],
  random: Random,
): Candidate[] {
  const candidates = plans.map((plan) =>
    plan.recipes.map((recipe) => TAILS.map((tail) => ({ plan, recipe, tail, values: emptyValues(truth) }))),
  );
  for (const trial of trials) {
    for (const warped of new Set(plans.map((plan) => plan.warped))) {
      const place = (sample: Sample): Sample => onAxes(selectColumns(sample, columns), axes, warped);
      const heldOut = place(trial.heldOut);
      const fit = layoutFitter(trial.training.map(place), random);
      plans.forEach((plan, index) => {
        const layout = plan.warped === warped && fit(plan);
        if (!layout) return;
        const rows = selectColumns(heldOut, layout.columns);
        for (const tails of candidates[index]) tryRecipe(tails, layout, rows, trial);
      });
    }
  }
  return candidates.flat(2);
}

/** The held-out log probabilities of a group of categorical columns. */
export function tryTables({ trials, truth }: Trials, columns: readonly number[]): Float64Array {
  const values = emptyValues(truth);
  for (const trial of trials) {
    const tables = fitTables(trial.training, columns);
    if (!tables) continue;
    const { classCount, scorer } = tables;
    const rows = selectColumns(trial.heldOut, columns);
    const logs = scoreSample(rows, classCount, scorer, { incomplete: scorer });
    record(logs, trial, values);
  }
  return values;
}
