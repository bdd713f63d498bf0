// What every candidate says of rows that it was not fitted to.
import { categoryClasses } from "../classify/categories.ts";
import type { ClassModel } from "../classify/class-model.ts";
import { type Sample, selectColumns, selectRows } from "../data/sample.ts";
import { type Scorer, scoreSample } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { type Fold, joinClasses } from "../evaluate/folds.ts";
import { range, sum } from "../numeric/arrays.ts";
import type { Random } from "../numeric/random.ts";
import { type Axis, onAxes } from "./axes.ts";
import type { Truth } from "./exponents.ts";
import { memberScorers, TAILS } from "./member.ts";
import { layoutFitter, type Plan, type Recipe, shapeOf } from "./plans.ts";

/** A fold whose held-out rows are in one sample. */
export interface Trial {
  readonly training: readonly Sample[];
  readonly heldOut: Sample;
  readonly codes: Uint16Array;
  /** Where its rows begin among those of all trials. */
  readonly first: number;
}

/** One member with one tail, and its held-out log densities, laid out as a term's. */
export interface Candidate {
  readonly plan: Plan;
  readonly recipe: Recipe;
  readonly tail: number;
  readonly values: Float64Array;
}

/** Holds out about `most` rows in all, weighted so that each class has its share of the whole table. */
export function trialsOf(
  folds: readonly Fold[],
  totals: readonly number[],
  most: number,
): { trials: Trial[]; truth: Truth } {
  const trials: Trial[] = [];
  const [codes, weights]: number[][] = [[], []];
  for (const fold of folds) {
    if (codes.length >= most) break;
    const joined = joinClasses(fold.heldOut);
    const step = Math.max(1, joined.sample.size / most);
    const rows = Uint32Array.from(range(Math.floor(joined.sample.size / step)), (at) => at * step);
    const own = Uint16Array.from(rows, (row) => joined.codes[row]);
    trials.push({ training: fold.training, heldOut: selectRows(joined.sample, rows), codes: own, first: codes.length });
    for (const row of rows) {
      codes.push(joined.codes[row]);
      weights.push(joined.sample.weights[row]);
    }
  }
  const held = totals.map(() => 0);
  for (const [row, code] of codes.entries()) held[code] += weights[row];
  const scale = sum(held) / sum(totals);
  const truth = {
    codes: Uint16Array.from(codes),
    weights: Float64Array.from(codes, (code, row) => (weights[row] * scale * totals[code]) / held[code]),
    logPriors: totals.map(Math.log),
  };
  return { trials, truth };
}

/** Writes a trial's log densities, one column for each class, into a term's values. */
function record(columns: readonly Float64Array[], { codes, first }: Trial, values: Float64Array): void {
  for (let row = 0, at = first * columns.length; row < codes.length; row++) {
    const own = columns[codes[row]][row];
    for (let index = 0; index < columns.length; index++) values[at++] = columns[index][row] - own;
  }
}

function score(sample: Sample, count: number, complete: Scorer, incomplete: Scorer): Float64Array[] {
  return scoreSample(sample, count, complete, () => incomplete, incomplete);
}

/** Tries every member of the plans on these numeric columns. */
export function tryMembers(
  trials: readonly Trial[],
  truth: Truth,
  columns: readonly number[],
  axes: readonly Axis[],
  plans: readonly Plan[],
  random: Random,
): Candidate[] {
  const classCount = truth.logPriors.length;
  const members = plans.map((plan) =>
    plan.recipes.map((recipe) =>
      TAILS.map((tail) => ({ plan, recipe, tail, values: new Float64Array(truth.codes.length * classCount) })),
    ),
  );
  for (const trial of trials) {
    for (const warped of new Set(plans.map((plan) => plan.warped))) {
      const [heldOut, ...training] = [trial.heldOut, ...trial.training].map((sample) =>
        onAxes(selectColumns(sample, columns), axes, warped),
      );
      const fit = layoutFitter(training, random);
      plans.forEach((plan, index) => {
        const layout = plan.warped === warped && fit(plan);
        if (!layout) return;
        const rows = selectColumns(heldOut, layout.columns);
        for (const tails of members[index]) {
          const { complete, incomplete } = memberScorers(layout, shapeOf(tails[0].recipe, layout), TAILS);
          const logs = score(rows, TAILS.length * classCount, complete, incomplete);
          for (const { tail, values } of tails)
            record(logs.slice(tail * classCount, (tail + 1) * classCount), trial, values);
        }
      });
    }
  }
  return members.flat(2);
}

/** The add-one tables of these categorical columns; nothing where none of them varies. */
export function fitTables(classes: readonly Sample[], columns: readonly number[]): ClassModel | undefined {
  try {
    return categoryClasses().fitClasses(
      classes.map((sample, label) => ({ label, sample: selectColumns(sample, columns) })),
    ).model;
  } catch (error) {
    if (error instanceof DensitasError && error.code === "no-usable-column") return undefined;
    throw error;
  }
}

/** The held-out log probabilities of a group of categorical columns. */
export function tryTables(trials: readonly Trial[], truth: Truth, columns: readonly number[]): Float64Array {
  const values = new Float64Array(truth.codes.length * truth.logPriors.length);
  for (const trial of trials) {
    const tables = fitTables(trial.training, columns);
    if (tables)
      record(
        score(selectColumns(trial.heldOut, columns), tables.classCount, tables.scorer, tables.scorer),
        trial,
        values,
      );
  }
  return values;
}
