import { type Decider, withRule } from "@densitas/core";
import { evaluatePredictions } from "@densitas/core/internal";
import type { Job, TrainReport } from "@densitas/schemas";
import { findModel } from "../catalog/catalog.ts";
import type { JobContext, Outcome } from "../context.ts";
import { weightSource } from "../tables/read-rows.ts";
import { crossValidateTrained } from "./cross-validation.ts";
import { applyDecisionOptions, decisionNotes } from "./decision.ts";
import { checkDetection, positiveClass, withThreshold } from "./detection.ts";
import { chooseFeatures } from "./features.ts";
import { labelSource, learnClasses } from "./learn.ts";
import { type Trained, trainOutcome } from "./report.ts";

async function trainTable(job: Job<"train">, context: JobContext): Promise<Trained> {
  // The blend has no method to choose, so asking for one means the model that the method is best known for.
  const settings =
    job.settings.model === "auto" && job.settings.method ? { ...job.settings, model: "qda" } : job.settings;
  const entry = findModel(context.catalog, settings, "classifier");
  const estimator = entry.classifier(settings);
  const table = await context.openTable(job.data, job.read);
  const label = labelSource(table, job.label);
  const weights = weightSource(table, job.weights);
  const features = await chooseFeatures(table, job, [label.index, weights?.index]);
  const learned = await learnClasses(table, { sources: features.sources, weights }, label, estimator, settings.seed);
  const { summaries, variables, rows } = learned;
  const fit =
    (summaries && estimator.sufficient?.estimate(summaries, variables)) ?? estimator.fit(rows.sample, rows.labels);
  return {
    ...learned,
    notes: [...learned.notes, ...features.notes, ...fit.notes],
    entry,
    settings,
    estimator,
    model: withRule(fit.model, {}),
    label: label.name,
    weights: weights?.name,
  };
}

/** Builds a classifier from a labelled table, and cross-validates it. */
export async function train(job: Job<"train">, context: JobContext): Promise<Outcome<TrainReport>> {
  checkDetection(job);
  const trained = await trainTable(job, context);
  // Faults in the options show before the folds are run.
  const first = await applyDecisionOptions(trained.model, job, context);
  const positive = positiveClass(first, job);
  const validation = await crossValidateTrained(trained, job, context);
  const { found, notes } = validation;
  const detector =
    positive !== undefined && job.falsePositiveRate
      ? withThreshold(trained.model, positive, job.falsePositiveRate, validation)
      : undefined;

  const outcomeUnder = (decider: Decider, classPriors: Job<"train">["classPriors"]): Outcome<TrainReport> => {
    // As in `predict`, a cost table takes the place of a threshold.
    const detecting = decider.rule.costs ? undefined : detector;
    const model = detecting ? withRule(decider, { ...decider.rule, threshold: detecting.threshold }) : decider;
    const held = found?.under(model.priors);
    const crossValidation = held && { ...held.figures, heldOut: evaluatePredictions(model, held.heldOut) };
    const parts = { crossValidation, detection: detecting?.detection, notes: [...notes, ...decisionNotes(model)] };
    return Object.assign(trainOutcome({ ...trained, model, classPriors }, parts), { redecide });
  };
  const redecide: Required<Outcome<TrainReport>>["redecide"] = async (options) =>
    outcomeUnder(await applyDecisionOptions(trained.model, options, context), options.classPriors);
  return outcomeUnder(first, job.classPriors);
}
