import { DensitasError, type Estimator } from "@densitas/core";
import type { FitReport, Job } from "@densitas/schemas";
import { findModel } from "../catalog/catalog.ts";
import type { JobContext, Outcome } from "../context.ts";
import { learningSource, weightSource } from "../tables/read-rows.ts";
import { censoringOf, unusedCensoringNotes } from "./censoring.ts";
import { namedColumns, onlyColumn } from "./columns.ts";
import type { Fitted, Learned, LearnedRows } from "./fitted.ts";
import { fitLearned, learn } from "./learn.ts";
import { chooseModel } from "./ranking.ts";
import { fitOutcome } from "./report.ts";
import { hasOpenEnd, withRoundedEnds } from "./rounded-ends.ts";

async function fitTable(job: Job<"fit">, context: JobContext): Promise<Fitted> {
  const { settings } = job;
  const entry = settings.model === "auto" ? undefined : findModel(context.catalog, settings, "density");
  const estimator = entry?.density(settings);
  const table = await context.openTable(job.data, job.read);
  const weights = weightSource(table, job.weights);
  const censoring = censoringOf(table, job);
  const indices = job.columns
    ? namedColumns(table, job.columns, "column")
    : [onlyColumn(table, [weights?.index, censoring?.source.index])];
  const plan = {
    sources: indices.map((index) => learningSource(table, index)),
    weights,
    extras: censoring && [censoring.source],
  };
  const hints = censoring || indices.length > 1 ? [] : unusedCensoringNotes(table, [...indices, weights?.index]);
  const read = async (streamedInto?: Estimator): Promise<LearnedRows> => {
    const learned = await learn(table, plan, { estimator: streamedInto, censoring, seed: settings.seed });
    return { ...learned, notes: [...hints, ...learned.notes] };
  };
  if (!entry || !estimator) return chooseModel(await read(), settings, context);
  const fitTo = (learned: Learned): Fitted => ({
    ...learned,
    entry,
    settings,
    estimator,
    ...fitLearned(estimator, learned),
  });
  try {
    return fitTo(await read(estimator));
  } catch (error) {
    const outside = error instanceof DensitasError && error.code === "outside-support";
    const rounded = outside && hasOpenEnd(entry) && withRoundedEnds(await read(), entry);
    if (!rounded) throw error;
    return fitTo(rounded);
  }
}

/** Estimates the density of some columns of a table. */
export async function fit(job: Job<"fit">, context: JobContext): Promise<Outcome<FitReport>> {
  return fitOutcome(await fitTable(job, context), job, context);
}
