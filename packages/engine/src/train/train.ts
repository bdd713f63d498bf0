import { evaluatePredictions } from "@densitas/core/internal";
import type { Job, TrainReport } from "@densitas/schemas";
import { findModel } from "../catalog/catalog.ts";
import type { JobContext, Outcome } from "../context.ts";
import { weightSource } from "../tables/read-rows.ts";
import { crossValidateTrained } from "./cross-validation.ts";
import { applyDecisionOptions } from "./decision.ts";
import { checkDetection, positiveClass, withThreshold } from "./detection.ts";
import { chooseFeatures } from "./features.ts";
import { labelSource, learnClasses } from "./learn.ts";
import { type Trained, trainOutcome } from "./report.ts";

async function trainTable(job: Job<"train">, context: JobContext): Promise<Trained> {
  const { classPriors } = job;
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
    model: await applyDecisionOptions(fit.model, job, context),
    label: label.name,
    weights: weights?.name,
    classPriors,
  };
}

/** Builds a classifier from a labelled table, and cross-validates it. */
export async function train(job: Job<"train">, context: JobContext): Promise<Outcome<TrainReport>> {
  checkDetection(job);
  const trained = await trainTable(job, context);
  const positive = positiveClass(trained.model, job);
  const validation = await crossValidateTrained(trained, job, context);
  const { model, detection } =
    positive !== undefined && job.falsePositiveRate
      ? withThreshold(trained.model, positive, job.falsePositiveRate, validation)
      : { model: trained.model, detection: undefined };
  const { found, notes } = validation;
  const crossValidation = found && { ...found.figures, heldOut: evaluatePredictions(model, found.heldOut) };
  return trainOutcome({ ...trained, model }, { crossValidation, detection, notes });
}
