import { sum } from "@densitas/core/internal";
import type { FitReport, Job, TrainReport } from "@densitas/schemas";
import { findModel } from "../catalog/catalog.ts";
import type { JobContext, Outcome } from "../context.ts";
import { learn } from "../fit/learn.ts";
import { growingCoder } from "../tables/categories.ts";
import { modelSources, weightSource } from "../tables/read-rows.ts";
import { labelSource, learnClasses } from "../train/learn.ts";
import { joinShards, readShard, refit } from "./shard.ts";

/** Adds the rows of a table to a saved model. */
export async function update(job: Job<"update">, context: JobContext): Promise<Outcome<FitReport | TrainReport>> {
  const shard = await readShard(job.model, context);
  const { settings, variables } = shard;
  const table = await context.openTable(job.data, job.read);
  const plan = {
    sources: modelSources(table, variables.length, variables, growingCoder),
    weights: weightSource(table, job.weights ?? shard.weights),
  };
  if (shard.type === "density") {
    const estimator = findModel(context.catalog, settings, "density").density(settings);
    const { summary = shard.summary, ...learned } = await learn(table, plan, { estimator });
    return refit(
      joinShards(shard, { ...shard, variables: learned.variables, n: learned.n, summary }),
      job,
      learned.notes,
      context,
    );
  }
  const estimator = findModel(context.catalog, settings, "classifier").classifier(settings);
  const label = labelSource(table, shard.label, shard.classes.map(String));
  const { summaries = [], ...learned } = await learnClasses(table, plan, label, estimator);
  const n = sum([...learned.counts.values()]);
  return refit(
    joinShards(shard, { ...shard, variables: learned.variables, n, summaries }),
    job,
    learned.notes,
    context,
  );
}
