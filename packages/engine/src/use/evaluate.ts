import { DensitasError } from "@densitas/core";
import {
  counted,
  dot,
  listed,
  noRowsError,
  optionError,
  predictionSums,
  quoted,
  skippedRowsNotes,
  sum,
  totalWeight,
  usableRows,
} from "@densitas/core/internal";
import type { EvaluationReport, Job, LikelihoodReport, Table } from "@densitas/schemas";
import type { JobContext, Outcome } from "../context.ts";
import { SHOWN_ROWS } from "../pictures/axes.ts";
import { classPictures } from "../pictures/classes.ts";
import { evaluationPictures } from "../pictures/evaluation.ts";
import { gallery } from "../pictures/picture.ts";
import type { Opened } from "../saving/model-file.ts";
import { readModel } from "../saving/read-model.ts";
import { fixedCoder } from "../tables/categories.ts";
import { diagnosticRows, rowKeeper } from "../tables/keep-rows.ts";
import {
  emptyColumnNotes,
  modelSources,
  numberSource,
  readingNotes,
  readRows,
  weightSource,
} from "../tables/read-rows.ts";
import { applyDecisionOptions, decisionNotes } from "../train/decision.ts";
import { labelledRows } from "../train/learn.ts";
import { batchScorer } from "./spread.ts";

async function evaluateClassifier(
  job: Job<"evaluate">,
  table: Table,
  { file, model }: Opened & { type: "classifier" },
  context: JobContext,
): Promise<Outcome<EvaluationReport>> {
  const decider = await applyDecisionOptions(model, job, context);
  const name = job.label ?? file.training?.label;
  if (name === undefined) throw optionError("label", "name the column of true classes with --label");
  const classes = decider.classes.map(String);
  const label = {
    ...numberSource(table, name),
    coder: fixedCoder(name, classes, { code: -1, effect: "count as errors" }),
  };
  const plan = {
    sources: modelSources(table, model.model.dimension, model.variables),
    weights: weightSource(table, job.weights),
    extras: [label],
  };
  const score = batchScorer({ file, model: decider }, table.size, context.workers);
  const sums = predictionSums(decider);
  const keeper = rowKeeper(diagnosticRows(classes.length), job.seed);
  const shown = rowKeeper(SHOWN_ROWS, job.seed);
  let skipped = 0;
  for await (const batch of readRows(table, plan)) {
    const { sample, extras, unlabelled } = labelledRows(batch);
    const { weights, size } = sample;
    const { values: posteriors } = await score(sample);
    sums.add({ posteriors, truth: extras[0], weights });
    keeper.add({ sample: { columns: posteriors, size, weights }, extras });
    shown.add({ sample, extras });
    skipped += unlabelled;
  }
  if (keeper.seen === 0) throw noRowsError(skipped);
  const { sample, extras } = keeper.rows();
  const evaluation = sums.result({ posteriors: sample.columns, truth: extras[0], weights: sample.weights });
  if (evaluation.byClass.every(({ n }) => n === 0)) {
    throw new DensitasError(
      "invalid-label",
      `column ${quoted(name)} holds none of the classes ${listed(classes.map(quoted))}`,
      { column: name },
    );
  }
  const notes = [
    ...readingNotes(table, plan),
    ...emptyColumnNotes(table, plan.sources, model.variables),
    ...decisionNotes(decider),
    ...skippedRowsNotes(skipped, "no label"),
  ];
  if (keeper.sampled) {
    notes.push({
      code: "sampled",
      message: `The ROC and reject curves come from a seeded sample of ${counted(sample.size, "row")}.`,
    });
  }
  const points = shown.rows(decider.variables);
  return {
    report: { kind: "evaluation", ...evaluation, notes },
    gallery: gallery(
      ...evaluationPictures(() => evaluation, "these rows"),
      ...classPictures(decider, points.sample, () => points.extras[0]),
    ),
  };
}

async function evaluateDensity(
  job: Job<"evaluate">,
  table: Table,
  opened: Opened & { type: "density" },
  context: JobContext,
): Promise<LikelihoodReport> {
  const { model } = opened;
  const option = (["label", "classPriors", "costs", "reject"] as const).find((name) => job[name] !== undefined);
  if (option)
    throw optionError(option, `${job.model} holds a density, which has no labels, priors, costs or rejections`);
  if (model.improper)
    throw new DensitasError("unsupported", `a ${model.kind} model does not integrate to one, so it has no likelihood`);
  const plan = {
    sources: modelSources(table, model.dimension, model.variables),
    weights: weightSource(table, job.weights),
  };
  const score = batchScorer(opened, table.size, context.workers);
  let [n, logLikelihood, skipped] = [0, 0, 0];
  for await (const rows of readRows(table, plan)) {
    const { sample, skipped: incomplete } = usableRows(rows.sample);
    const [logDensities] = (await score(sample)).values;
    logLikelihood += sample.weights ? dot(logDensities, sample.weights) : sum(logDensities);
    n += totalWeight(sample);
    skipped += incomplete;
  }
  if (n === 0) throw noRowsError(skipped);
  const notes = [...readingNotes(table, plan), ...skippedRowsNotes(skipped)];
  if (logLikelihood === -Infinity)
    notes.push({ code: "impossible-rows", message: "Some rows have density 0 under this model; score shows which." });
  return { kind: "likelihood", n, logLikelihood, logLoss: -logLikelihood / n, notes };
}

/** Measures how well a model does on the rows of a table. */
export async function evaluate(
  job: Job<"evaluate">,
  context: JobContext,
): Promise<Outcome<EvaluationReport | LikelihoodReport>> {
  const opened = await readModel(job.model, context);
  const table = await context.openTable(job.data, job.read);
  if (opened.type === "classifier") return evaluateClassifier(job, table, opened, context);
  return { report: await evaluateDensity(job, table, opened, context) };
}
