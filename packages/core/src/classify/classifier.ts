import type { Label, Regions, SavedClassifier, Variable } from "@densitas/schemas";
import { type Data, toPoints } from "../data/convert.ts";
import type { Sample } from "../data/sample.ts";
import { checkLength } from "../data/training.ts";
import { DensitasError } from "../errors.ts";
import { sum } from "../numeric/arrays.ts";
import { once } from "../once.ts";
import { counted, listed, quoted } from "../wording.ts";
import type { ClassModel } from "./class-model.ts";
import { evidenceOf } from "./evidence.ts";
import { noveltyTest } from "./novelty.ts";
import { bayesRule, classScores } from "./posteriors.ts";

/** What a classifier is made of. */
export interface ClassifierParts<Class extends Label = Label> {
  readonly classes: readonly Class[];
  /** P(class), in the order of `classes`. */
  readonly priors: readonly number[];
  /** p(x | class) */
  readonly model: ClassModel;
  /** The columns by name, where they are known; records are read by them. */
  readonly variables?: readonly Variable[];
  /** Where the ordinary rows of each class lie. They are worked out only when asked for. */
  readonly regions?: () => Regions | undefined;
}

/** Decides by P(class | x) ∝ p(x | class) P(class). Missing cells are integrated out. */
export interface Classifier<Class extends Label = Label> extends ClassifierParts<Class> {
  /** P(class | x) of every row: one array for each class. */
  posteriors(data: Data): Float64Array[];
  /** The most probable class of each row. */
  predict(data: Data): Class[];
  /** Whether each row is unlike every class, so that its posteriors deserve no trust. */
  novel(data: Data): boolean[];
  /** `posteriors` and `novel` together, at less cost than the two calls. */
  assess(data: Data): { posteriors: Float64Array[]; novel: boolean[] };
  /**
   * The evidence of each feature, in one array for each: how far a row's log odds fall when the feature is integrated out.
   * The odds are of the class given for that row against all others; by default of the most probable one.
   */
  explain(data: Data, classes?: readonly (Class | null)[]): Float64Array[];
  /** The same densities under other priors, which need not sum to one. */
  withPriors(priors: readonly number[]): Classifier<Class>;
  toJSON(): SavedClassifier;
}

/** The index of the largest posterior of each row; the first of equals. */
export function mostProbable(posteriors: readonly Float64Array[]): Int32Array {
  const best = new Int32Array(posteriors[0].length);
  const highest = posteriors[0].slice();
  for (let index = 1; index < posteriors.length; index++) {
    const column = posteriors[index];
    for (let row = 0; row < best.length; row++) {
      if (column[row] <= highest[row]) continue;
      highest[row] = column[row];
      best[row] = index;
    }
  }
  return best;
}

function normalized(priors: readonly number[], count: number): readonly number[] {
  const total = sum(priors);
  if (priors.length !== count || !(total > 0 && total < Infinity) || priors.some((prior) => prior < 0)) {
    throw new DensitasError(
      "invalid-parameter",
      `the priors must be ${counted(count, "number")}, none negative and not all 0`,
    );
  }
  // Priors that were normalised before keep every digit, so that a saved model reloads exactly.
  return Math.abs(total - 1) < 1e-12 ? priors : priors.map((prior) => prior / total);
}

/** The index of each row's class: the one given, or else the most probable. */
function targetsOf(given: readonly (Label | null)[], classes: readonly Label[], best: Int32Array): Int32Array {
  checkLength("classes", given, best.length);
  return best.map((index, row) => {
    const label = given[row];
    if (label === null) return index;
    if (classes.includes(label)) return classes.indexOf(label);
    throw new DensitasError("invalid-label", `there is no class ${quoted(label)}, only ${listed(classes.map(quoted))}`);
  });
}

/** The Bayes classifier of these priors and class densities. */
export function classifier<Class extends Label>(parts: ClassifierParts<Class>): Classifier<Class> {
  const { model, variables } = parts;
  const classes = [...parts.classes];
  if (model.classCount !== classes.length || new Set(classes).size !== classes.length) {
    throw new DensitasError(
      "invalid-parameter",
      `there must be ${model.classCount} distinct classes, one for each density`,
    );
  }
  const priors = normalized(Array.from(parts.priors), classes.length);
  const regions = once(() => parts.regions?.());
  const decide = bayesRule(model, priors, regions);
  const logLikelihoods = once(() => classScores(model));
  const test = once(() => {
    const known = regions();
    return known && noveltyTest(known);
  });
  const read = (data: Data): Sample => toPoints(data, model.dimension, variables);
  const posteriors = (data: Data): Float64Array[] => decide(read(data)).posteriors;
  const assess = (data: Data): { posteriors: Float64Array[]; novel: boolean[] } => {
    const sample = read(data);
    const { posteriors, impossible } = decide(sample);
    const flags = test()?.(sample);
    const novel = new Array<boolean>(sample.size);
    for (let row = 0; row < novel.length; row++) novel[row] = flags?.[row] === 1;
    for (const row of impossible) novel[row] = true;
    return { posteriors, novel };
  };
  return {
    // Copies, so that sorting what is shown changes no prediction.
    classes: [...classes],
    priors: [...priors],
    model,
    variables,
    regions,
    posteriors,
    novel: (data) => assess(data).novel,
    assess,
    explain(data, given) {
      const sample = read(data);
      const best = mostProbable(decide(sample).posteriors);
      return evidenceOf(logLikelihoods(), priors, sample, given ? targetsOf(given, classes, best) : best);
    },
    predict(data) {
      const best = mostProbable(posteriors(data));
      const labels = new Array<Class>(best.length);
      for (let row = 0; row < best.length; row++) labels[row] = classes[best[row]];
      return labels;
    },
    withPriors: (others) => classifier({ ...parts, classes, regions, priors: others }),
    toJSON: () => ({ classes, priors, model: model.toJSON(), regions: regions() }),
  };
}
