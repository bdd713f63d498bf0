// What is done where a maximum-likelihood covariance is singular. One that is not comes through untouched.
import type { Label, Moments, Note, Variable } from "@densitas/schemas";
import { variablesOf } from "../data/sample.ts";
import { droppedColumnNotes, noUsableColumnError } from "../data/training.ts";
import { pick } from "../numeric/arrays.ts";
import { redundantColumns, squareMatrix, whiten } from "../numeric/matrix.ts";
import { checkSpread, constantColumns, covarianceOf, mergeMoments } from "../summaries/moments.ts";
import { listed, quoted } from "../wording.ts";
import { LEAST_SHARE, pooledShare, type SoundCovariance, shrink, withinCovariance } from "./shrink.ts";

/** The within-class scatter over N, of one class or more, without the columns that tell nothing. */
export function pooledCovariance(
  classes: readonly Moments[],
  given?: readonly Variable[],
): SoundCovariance & { notes: readonly Note[] } {
  const total = classes.reduce(mergeMoments);
  const dimension = total.origin.length;
  const variables = variablesOf(dimension, given);
  checkSpread(total, variables);
  const covariance = withinCovariance(classes);
  const constant = constantColumns(total);
  if (constant.length === dimension) throw noUsableColumnError();
  const notes = droppedColumnNotes(pick(variables, constant), "constant");
  const exact = whiten(covariance, constant);
  if (exact) return { covariance, whitening: exact, ignored: constant, notes };

  const overall = covarianceOf(total);
  const redundant = redundantColumns(overall, constant);
  const varying = dimension - constant.length;
  // With too few rows every late column follows from the early ones, by chance: keep them all.
  if (total.weight - classes.length < Math.min(varying, varying - redundant.length + 1)) {
    const diagonal = squareMatrix(dimension, (i, j) => (i === j ? covariance[i][i] || LEAST_SHARE * overall[i][i] : 0));
    const share = varying / (varying + total.weight);
    const message = `There are too few rows for ${varying} columns, so correlations were shrunk ${Math.round(100 * share)}% toward zero.`;
    return {
      ...shrink(covariance, diagonal, share, constant),
      notes: [...notes, { code: "shrunk-covariance", message }],
    };
  }

  const ignored = [...constant, ...redundant].sort((a, b) => a - b);
  notes.push(...droppedColumnNotes(pick(variables, redundant), "redundant"));
  const whitening = whiten(covariance, ignored);
  if (whitening) return { covariance, whitening, ignored, notes };

  const fixed = variables.filter((_, i) => covariance[i][i] === 0 && overall[i][i] > 0).map(({ name }) => quoted(name));
  const subject = fixed.length > 0 ? `Column ${listed(fixed)}` : "A combination of columns";
  const message = `${subject} differs between classes but never within one, so it was given a tiny variance and decides alone.`;
  const diagonal = squareMatrix(dimension, (i, j) => (i === j ? overall[i][i] : 0));
  return {
    ...shrink(covariance, diagonal, LEAST_SHARE, ignored),
    notes: [...notes, { code: "separating-column", message }],
  };
}

/** Each class's own covariance; a singular one is shrunk toward the pooled one, which counts as d rows. */
export function classCovariances(
  classes: readonly Moments[],
  labels: readonly Label[],
  variables?: readonly Variable[],
  weak: readonly boolean[] = [],
): { covariances: SoundCovariance[]; notes: Note[] } {
  const {
    covariance: pooled,
    whitening: { rank },
    ignored,
    notes,
  } = pooledCovariance(classes, variables);
  const shrunk: string[] = [];
  const covariances = classes.map((moments, index) => {
    const covariance = covarianceOf(moments);
    const whitening = weak[index] ? undefined : whiten(covariance, ignored);
    if (whitening) return { covariance, whitening, ignored };
    shrunk.push(quoted(labels[index]));
    return shrink(covariance, pooled, pooledShare(rank, moments.weight), ignored);
  });
  if (shrunk.length === 0) return { covariances, notes: [...notes] };
  const where = `${shrunk.length > 1 ? "classes" : "class"} ${listed(shrunk)}`;
  const message = `The covariance is singular in ${where}, so there it was shrunk toward the pooled one.`;
  return { covariances, notes: [...notes, { code: "shrunk-covariance", message }] };
}
