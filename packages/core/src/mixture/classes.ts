import type { Moments, Note } from "@densitas/schemas";
import {
  type ClassEstimator,
  type ClassFit,
  type ClassSample,
  classDensities,
  notesOfClass,
} from "../classify/class-model.ts";
import { joinFits } from "../classify/column-groups.ts";
import { mergeEqualRows } from "../data/equal-rows.ts";
import { completeRows } from "../data/missing.ts";
import { filterRows, type Sample, selectColumns, totalWeight } from "../data/sample.ts";
import { tallyOf, tallySample } from "../data/tally.ts";
import type { Density } from "../density/density.ts";
import type { Fit } from "../density/estimator.ts";
import { completeMoments } from "../gaussian/incomplete/complete.ts";
import { fillMissing } from "../gaussian/incomplete/fill.ts";
import { summarizeIncomplete } from "../gaussian/incomplete/summary.ts";
import { classCovariances, pooledCovariance } from "../gaussian/regularize.ts";
import { pooledShare, type SoundCovariance } from "../gaussian/shrink.ts";
import { type Matrix, scaled, whiten } from "../numeric/matrix.ts";
import { covarianceOf, meanOf } from "../summaries/moments.ts";
import { counted } from "../wording.ts";
import { incompleteRows } from "./expectation.ts";
import { fitComponents, type Problem } from "./fit.ts";
import { fromComponents } from "./gaussian-mixture.ts";
import type { MixtureOptions } from "./options.ts";

/** The class as one normal, and what is added to each of its components where its own covariance is singular. */
interface Outline extends SoundCovariance {
  readonly mean: readonly number[];
  readonly prior?: Matrix;
}

/** Starts come from the complete rows; where those are the fewer, from all, with missing cells at their expected values. */
function rowsOf(sample: Sample, { mean, whitening }: Outline): Pick<Problem, "rows" | "searched"> {
  const complete = completeRows(sample);
  if (sample.columns.length === 1) {
    const searched = tallySample(tallyOf(complete));
    return { rows: { complete: searched }, searched };
  }
  const isPartial = (row: number): boolean => {
    const lacking = sample.columns.filter((column) => Number.isNaN(column[row])).length;
    return lacking > 0 && lacking < sample.columns.length;
  };
  const partial = complete === sample ? undefined : filterRows(sample, isPartial);
  if (!partial?.size) return { rows: { complete }, searched: complete };
  return {
    rows: { complete, incomplete: incompleteRows(partial) },
    searched: totalWeight(complete) >= totalWeight(partial) ? complete : fillMissing(sample, mean, whitening),
  };
}

function fitClass(sample: Sample, outline: Outline, options: MixtureOptions): Fit<Density> {
  const { rows, searched } = rowsOf(sample, outline);
  const count = Math.max(totalWeight(searched), searched.size);
  const distinct = options.components && searched.size < 1e4 ? mergeEqualRows(searched).size : searched.size;
  const most = Math.max(1, Math.min(distinct, Math.floor(count / (outline.whitening.rank + 2))));
  const components = options.components && Math.min(options.components, most);
  const message = `There are only enough rows for ${counted(most, "component")}.`;
  const notes: Note[] = components === options.components ? [] : [{ code: "fewer-components", message }];
  if (most === 1 || components === 1)
    return { model: fromComponents([{ ...outline, weight: 1 }], outline.ignored), notes };
  const fit = fitComponents({ ...outline, rows, searched, count }, { ...options, components });
  // One component is the class's normal, with the same shrinkage as in quadratic discriminant analysis.
  const chosen = fit.components.length === 1 ? [{ ...outline, weight: 1 }] : fit.components;
  return { model: fromComponents(chosen, outline.ignored), notes: [...notes, ...fit.notes] };
}

function fitClasses(classes: readonly ClassSample[], options: MixtureOptions): ClassFit {
  const { columns: all, variables: named } = classes[0].sample;
  const completed = completeMoments(
    classes.map(({ sample }) => summarizeIncomplete(sample)),
    { variables: named },
  );
  const { columns, moments, weak } = completed;
  const samples = classes.map(({ sample }) =>
    columns.length === all.length ? sample : selectColumns(sample, columns),
  );
  const { variables } = samples[0];
  const pooled = pooledCovariance(moments, variables);
  const { covariances, notes } = classCovariances(
    moments,
    classes.map(({ label }) => label),
    variables,
    weak,
  );
  const priorOf = (own: Moments, index: number): Matrix | undefined =>
    weak[index] || !whiten(covarianceOf(own), pooled.ignored)
      ? scaled(pooled.covariance, pooledShare(pooled.whitening.rank, own.weight))
      : undefined;
  const densities = classes.map(({ label }, index) => {
    const outline = { ...covariances[index], mean: meanOf(moments[index]), prior: priorOf(moments[index], index) };
    const fit = fitClass(samples[index], outline, options);
    notes.push(...notesOfClass(label, fit.notes));
    return fit.model;
  });
  return joinFits(all.length, [{ columns, fit: { model: classDensities(densities), notes } }], completed.notes);
}

/** A mixture for each class. Missing cells are integrated out, and a class too small or too flat borrows from the pooled covariance. */
export function mixtureClasses(options: MixtureOptions): ClassEstimator {
  return { fitClasses: (classes) => fitClasses(classes, options) };
}
