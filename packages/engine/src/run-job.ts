import { flagOf, type Job, type JobInput, jobSchema } from "@densitas/schemas";
import type { JobContext, Outcome } from "./context.ts";
import { validate } from "./validate.ts";

// Each loads on first use, so that neither the command nor the page waits for code that it will not run.
const RUNNERS = {
  fit: async () => (await import("./fit/fit.ts")).fit,
  train: async () => (await import("./train/train.ts")).train,
  predict: async () => (await import("./use/predict.ts")).predict,
  evaluate: async () => (await import("./use/evaluate.ts")).evaluate,
  score: async () => (await import("./use/score.ts")).score,
  sample: async () => (await import("./use/sample.ts")).sample,
  update: async () => (await import("./combine/update.ts")).update,
  merge: async () => (await import("./combine/merge.ts")).merge,
};

function placeOf(path: readonly string[]): string {
  const [option = "command", ...inner] = path.filter((part) => part !== "settings" && part !== "read");
  return [flagOf(option), ...inner.filter((part) => !/^\d+$/.test(part))].join(" ");
}

/** Validates a job and runs it. The command and the web app both call this, which is why they agree. */
export function runJob<Input extends JobInput>(
  input: Input,
  context: JobContext,
): ReturnType<Awaited<ReturnType<(typeof RUNNERS)[Input["command"]]>>>;
export async function runJob(input: JobInput, context: JobContext): Promise<Outcome> {
  const job = validate(jobSchema, input, "invalid-option", placeOf);
  const run = (await RUNNERS[job.command]()) as (job: Job, context: JobContext) => Promise<Outcome>;
  return run(job, context);
}
