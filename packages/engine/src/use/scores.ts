import type { Decider, Density, Sample } from "@densitas/core";
import type { ModelFile, PreparedTask } from "@densitas/schemas";
import { builtInLoaders } from "../saving/built-in.ts";
import { openModel } from "../saving/model-file.ts";

/** What is wanted of a classifier besides its posteriors. */
export interface Wanted {
  readonly novel?: boolean;
  readonly evidence?: boolean;
}

/** What a model says of some rows. What was not wanted is empty. */
export interface Scores {
  /** A density's log densities, or a classifier's posteriors of each class. */
  readonly values: readonly Float64Array[];
  readonly novel: readonly boolean[];
  /** Of each feature: for the class decided on, or for the most probable where the decision is no class. */
  readonly evidence: readonly Float64Array[];
}

/** Scores rows on this thread. */
export function scoresOf(model: Density | Decider, sample: Sample, wanted: Wanted): Scores {
  if (!("classes" in model)) return { values: [model.logDensities(sample)], novel: [], evidence: [] };
  const { posteriors, novel } = wanted.novel
    ? model.assess(sample)
    : { posteriors: model.posteriors(sample), novel: [] };
  if (!wanted.evidence) return { values: posteriors, novel, evidence: [] };
  const decided = Array.from(model.decide(posteriors), (index) => model.classes[index] ?? null);
  return { values: posteriors, novel, evidence: model.explain(sample, decided) };
}

/** Scores rows under a built-in model, on any thread. */
export const scoresTask: PreparedTask<{ file: ModelFile; wanted: Wanted }, Sample, Scores> = {
  name: "scores",
  prepare({ file, wanted }) {
    const { model } = openModel(file, builtInLoaders());
    return (sample) => scoresOf(model, sample, wanted);
  },
};
