import type { Density, Estimator, Note, Sample } from "@densitas/core";
import {
  type Design,
  type Distances,
  isCostly,
  isSettled,
  isTestable,
  playBatch,
  prepareTrial,
  range,
  type Subject,
  type Trial,
  trialOutcome,
  unlessRefused,
} from "@densitas/core/internal";
import type { GoodnessOfFit, Saved, Settings, Task } from "@densitas/schemas";
import { builtInCatalog } from "../catalog/built-in.ts";
import { type Catalog, findModel } from "../catalog/catalog.ts";
import type { JobContext } from "../context.ts";
import { loadingWith } from "../saving/loader.ts";
import { numericRows, plainSettings } from "./fitted.ts";
import { quickMixture } from "./mixtures.ts";
import type { FitStep } from "./report.ts";
import { oneWayReadings } from "./rounding.ts";

/** A batch that takes longer than this, in milliseconds, is worth starting threads for. */
const SLOW_BATCH = 200;

interface BatchInput {
  readonly settings: Settings;
  readonly model: Saved;
  readonly design: Design;
  readonly batch: number;
}

function refitter(catalog: Catalog, settings: Settings, model: Density): Estimator {
  return settings.model === "mixture"
    ? quickMixture(settings, model)
    : findModel(catalog, settings, "density").density(settings);
}

/** Plays one batch of a bootstrap for a built-in model. */
export const bootstrapTask: Task<BatchInput, Distances[]> = {
  name: "bootstrap",
  run({ settings, model: saved, design, batch }) {
    const catalog = builtInCatalog();
    const model = loadingWith(catalog.loaders).density(saved);
    return playBatch(refitter(catalog, settings, model), model, design, settings.seed ?? 1, batch);
  },
};

/** Batches are judged in order and those past the last needed are dropped, so threads do not change the result. */
async function bootstrap(
  subject: Subject,
  trial: Trial,
  settings: Settings,
  { workers }: JobContext,
): Promise<Distances[][]> {
  const { estimator, model } = subject;
  const { design } = trial;
  const shareable = isCostly(subject, trial) && builtInCatalog().models.some(({ name }) => name === settings.model);
  const batches: Distances[][] = [];
  const ahead: Distances[][] = [];
  let slow = false;
  const playFrom = async (batch: number): Promise<Distances[][]> => {
    if (workers && shareable && slow && workers.size > 1) {
      const inputs = range(workers.size).map((at) => ({ settings, model: model.toJSON(), design, batch: batch + at }));
      return Promise.all(inputs.map((input) => workers.run(bootstrapTask, input)));
    }
    const start = Date.now();
    const rounds = playBatch(estimator, model, design, settings.seed ?? 1, batch);
    // The first batch is slow only because its code is not yet compiled.
    slow = batch > 0 && Date.now() - start > SLOW_BATCH;
    return [rounds];
  };
  while (!isSettled(subject, trial, batches)) {
    if (ahead.length === 0) ahead.push(...(await playFrom(batches.length)));
    batches.push(...ahead.splice(0, 1));
  }
  return batches;
}

/** A note where the test gives a better verdict once the rows are read as rounded up or down. */
async function oneWayRoundingNotes(
  tested: Subject,
  sample: Sample,
  { verdict, method, largestGap }: GoodnessOfFit,
  settings: Settings,
  context: JobContext,
): Promise<Note[]> {
  // A model of the whole line moves with the values, so it fits every reading equally well.
  if (verdict === "fits" || method !== "rounded" || tested.model.quantile(0) === -Infinity) return [];
  for (const { rows, message } of oneWayReadings(sample)) {
    const model = unlessRefused(() => tested.estimator.fitSample(rows).model);
    if (!model || !isTestable(model)) continue;
    const subject = { ...tested, model };
    const trial = prepareTrial(subject, rows, settings.seed ?? 1);
    if (!trial || trial.gap >= largestGap) continue;
    const result = trialOutcome(subject, trial, rows, await bootstrap(subject, trial, settings, context));
    if (result && result.verdict !== "misfit" && result.verdict !== verdict)
      return [{ code: "one-way-rounding", message }];
  }
  return [];
}

/** Tests whether the rows could have come from the model's family. */
export const addGoodnessOfFit: FitStep = async (report, fitted, { diagnostics }, context) => {
  if (!diagnostics) return report;
  const sample = numericRows(fitted);
  const bayes = fitted.settings.method === "bayes";
  if (!sample || fitted.entry.name === "categorical" || (!bayes && fitted.fit.parameterCount === undefined))
    return report;
  const settings = plainSettings(fitted.settings);
  const estimator = refitter(context.catalog, settings, fitted.fit.model);
  // The test needs the maximum-likelihood fit of the very rows that it sees.
  const fit = bayes || fitted.sampled ? unlessRefused(() => estimator.fitSample(fitted.cells ?? sample)) : fitted.fit;
  if (!fit || fit.parameterCount === undefined || !isTestable(fit.model)) return report;
  const subject = { estimator, model: fit.model, parameterCount: fit.parameterCount };
  const trial = prepareTrial(subject, sample, settings.seed ?? 1);
  const result = trial && trialOutcome(subject, trial, sample, await bootstrap(subject, trial, settings, context));
  if (result) {
    const notes = [...report.notes, ...(await oneWayRoundingNotes(subject, sample, result, settings, context))];
    return { ...report, goodnessOfFit: fitted.sampled ? { ...result, subsample: sample.size } : result, notes };
  }
  const message = "The fit could not be tested: the data has too few distinct values for a model of this size.";
  return { ...report, notes: [...report.notes, { code: "untested", message }] };
};
