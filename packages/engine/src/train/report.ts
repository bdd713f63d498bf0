import type { ClassifierEstimator, Decider } from "@densitas/core";
import { type CodedLabels, savedSummaries, sum } from "@densitas/core/internal";
import type { ClassPriors, Settings, TrainReport } from "@densitas/schemas";
import type { EntryFor } from "../catalog/catalog.ts";
import type { Outcome } from "../context.ts";
import { classPictures } from "../pictures/classes.ts";
import { evaluationPictures } from "../pictures/evaluation.ts";
import { gallery } from "../pictures/picture.ts";
import { classifierFile } from "../saving/model-file.ts";
import type { LearnedClasses } from "./learn.ts";

/** A trained classifier, with all that a report on it may need. */
export interface Trained extends LearnedClasses {
  readonly entry: EntryFor<"classifier">;
  readonly settings: Settings;
  readonly estimator: ClassifierEstimator;
  readonly model: Decider;
  /** The columns of the labels and the weights. */
  readonly label: string;
  readonly weights?: string;
  readonly classPriors?: ClassPriors;
}

/** The place of each row's class among the model's. */
function classIndices(model: Decider, { codes, classes }: CodedLabels): Uint16Array {
  const places = classes.map((label) => model.classes.indexOf(label));
  return codes.map((code) => places[code]);
}

/** The report on a trained classifier, with these further parts, its pictures and its model file. */
export function trainOutcome(trained: Trained, parts: Partial<TrainReport> = {}): Outcome<TrainReport> {
  const { entry, settings, model, label, weights, classPriors, summaries, rows } = trained;
  const classes = model.classes.map(String);
  const counts = classes.map((name) => trained.counts.get(name) ?? 0);
  const n = sum(counts);
  const statistics = summaries && savedSummaries(summaries);
  const heldOut = parts.crossValidation?.heldOut;
  return {
    report: {
      kind: "train",
      model: entry.name,
      label,
      features: (model.variables ?? trained.variables).filter(({ idle }) => !idle).map(({ name }) => name),
      n,
      classes,
      counts,
      priors: [...model.priors],
      rule: model.rule,
      ...parts,
      notes: [...trained.notes, ...(statistics?.notes ?? []), ...(parts.notes ?? [])],
    },
    gallery: gallery(
      ...(rows ? classPictures(model, rows.sample, () => classIndices(model, rows.labels)) : []),
      ...(heldOut ? evaluationPictures(() => heldOut, "held-out rows") : []),
    ),
    // Made on demand, since a model that holds its rows is costly to write out.
    get model() {
      return classifierFile(model, { settings, n, label, weights, classPriors, summaries: statistics?.saved() });
    },
  };
}
