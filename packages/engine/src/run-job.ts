import { optionError } from "@densitas/core/internal";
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

/** Names a fault in a job by the flag that would have set it. */
function jobError(path: readonly string[], problem: string): Error {
  const [option = "command", ...inner] = path.filter((key) => key !== "settings" && key !== "read");
  const place = [flagOf(option), ...inner.filter((key) => !/^\d+$/.test(key))].join(" ");
  return optionError(option, `${place}: ${problem}`);
}

/** Validates a job and runs it. The command and the web app both call this, which is why they agree. */
export function runJob<Input extends JobInput>(
  input: Input,
  context: JobContext,
): ReturnType<Awaited<ReturnType<(typeof RUNNERS)[Input["command"]]>>>;
export async function runJob(input: JobInput, context: JobContext): Promise<Outcome> {
  const job = validate(jobSchema, input, jobError);
  const run = (await RUNNERS[job.command]()) as (job: Job, context: JobContext) => Promise<Outcome>;
  return run(job, context);
}
