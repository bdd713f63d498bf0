import { DensitasError, mergeSummaries, type Note, type Summary, type Variable, withRule } from "@densitas/core";
import { inContext, listed, mergeClassSummaries, quoted } from "@densitas/core/internal";
import type {
  ClassifierFile,
  ClassSummary,
  DecisionRule,
  DensityFile,
  FitReport,
  Label,
  TrainReport,
} from "@densitas/schemas";
import { findModel } from "../catalog/catalog.ts";
import type { JobContext, Outcome } from "../context.ts";
import { fitLearned } from "../fit/learn.ts";
import { type Asked, fitOutcome } from "../fit/report.ts";
import { readModel } from "../saving/read-model.ts";
import { priorsFor } from "../train/decision.ts";
import { trainOutcome } from "../train/report.ts";

/** All that is needed to fit a model again: its settings, and the sufficient statistics of its rows. */
export type Shard = { readonly name: string; readonly variables: readonly Variable[] } & (
  | (NonNullable<DensityFile["training"]> & { readonly type: "density"; readonly summary: Summary })
  | (NonNullable<ClassifierFile["training"]> & {
      readonly type: "classifier";
      readonly summaries: readonly ClassSummary[];
      readonly classes: readonly Label[];
      readonly rule?: DecisionRule;
    })
);

/** Reads a model file that has sufficient statistics, or says why it has none. */
export async function readShard(name: string, context: JobContext): Promise<Shard> {
  const { file } = await readModel(name, context);
  const { variables } = file;
  if (!file.training || !variables) {
    throw new DensitasError(
      "not-mergeable",
      `${name} holds a model without the statistics of its rows; make it with fit or train`,
    );
  }
  if (file.type === "density" && file.training.summary) {
    // Only the estimator can tell that a part of its statistics is missing, which would no longer show after a merge.
    const { settings, summary } = file.training;
    const { sufficient } = findModel(context.catalog, settings, "density").density(settings);
    inContext(name, () => sufficient?.estimate(summary, variables));
    return { ...file.training, type: file.type, name, variables, summary };
  }
  if (file.type === "classifier" && file.training.summaries) {
    const { classifier, rule, training } = file;
    return {
      ...training,
      type: file.type,
      name,
      variables,
      summaries: file.training.summaries,
      classes: classifier.classes,
      rule,
    };
  }
  const { settings } = file.training;
  // Only censoring keeps an estimator that has a summary from using it.
  const censored =
    file.type === "density" && findModel(context.catalog, settings, "density").density(settings).sufficient;
  const fit = `this ${settings.model} fit${censored ? " to censored rows or extreme values" : ""}`;
  const message = `${name} cannot take more rows: no summary of fixed size determines ${fit}; fit it again on all the rows`;
  throw new DensitasError("not-mergeable", message);
}

/** The statistics of both together, under the settings of the first. */
export function joinShards(a: Shard, b: Shard): Shard {
  const variables = a.variables.map(({ name, categories }, index) => ({
    name,
    categories: categories && [...new Set([...categories, ...(b.variables[index].categories ?? [])])],
  }));
  const n = a.n + b.n;
  if (a.type === "density" && b.type === "density")
    return { ...a, variables, n, summary: mergeSummaries(a.summary, b.summary) };
  if (a.type === "classifier" && b.type === "classifier")
    return { ...a, variables, n, summaries: mergeClassSummaries(a.summaries, b.summaries) };
  throw new DensitasError("not-mergeable", `${a.name} holds a ${a.type} and ${b.name} a ${b.type}`);
}

/** Fits the model of a shard, as one fit on all of its rows would. */
export async function refit(
  shard: Shard,
  asked: Asked,
  notes: readonly Note[],
  context: JobContext,
): Promise<Outcome<FitReport | TrainReport>> {
  const { settings, variables } = shard;
  if (shard.type === "density") {
    const entry = findModel(context.catalog, settings, "density");
    const estimator = entry.density(settings);
    const learned = { ...shard, notes };
    return fitOutcome(
      { ...learned, entry, estimator, ...fitLearned(estimator, learned) },
      { ...asked, weights: shard.weights },
      context,
    );
  }
  const entry = findModel(context.catalog, settings, "classifier");
  const estimator = entry.classifier(settings);
  const fit = estimator.sufficient?.estimate(shard.summaries, variables);
  if (!fit) throw new DensitasError("not-mergeable", `${entry.name} has no sufficient statistics`);
  const { classes } = fit.model;
  const added = classes.filter((label) => !shard.classes.includes(label));
  const { rule = {}, classPriors } = shard;
  const outdated = added.length > 0 && (rule.costs || rule.threshold || Array.isArray(classPriors));
  if (outdated) {
    const message = `the priors, costs or threshold saved in ${shard.name} do not cover the new class ${listed(added.map(quoted))}; train without them, and give them to predict`;
    throw new DensitasError("not-mergeable", message);
  }
  const model = withRule(classPriors ? fit.model.withPriors(priorsFor(classes, classPriors)) : fit.model, rule);
  const counts = new Map(shard.summaries.map(({ label, weight }) => [String(label), weight]));
  const kept = rule.threshold
    ? [{ code: "kept-threshold", message: "The false-positive threshold was set on the earlier rows alone." }]
    : [];
  return trainOutcome({ ...shard, entry, estimator, model, counts, notes: [...notes, ...fit.notes, ...kept] });
}
