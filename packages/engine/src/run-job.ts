import { flagOf, type Job, type JobInput, jobSchema } from "@densitas/schemas";
import { merge } from "./combine/merge.ts";
import { update } from "./combine/update.ts";
import type { JobContext, Outcome } from "./context.ts";
import { fit } from "./fit/fit.ts";
import { train } from "./train/train.ts";
import { evaluate } from "./use/evaluate.ts";
import { predict } from "./use/predict.ts";
import { sample } from "./use/sample.ts";
import { score } from "./use/score.ts";
import { validate } from "./validate.ts";

const RUNNERS = { fit, train, predict, evaluate, score, sample, update, merge };

function placeOf(path: readonly string[]): string {
  return flagOf(path.find((part) => part !== "settings" && part !== "read") ?? "command");
}

/** Validates a job and runs it. The command and the web app both call this, which is why they agree. */
export function runJob<Input extends JobInput>(
  input: Input,
  context: JobContext,
): ReturnType<(typeof RUNNERS)[Input["command"]]>;
export async function runJob(input: JobInput, context: JobContext): Promise<Outcome> {
  const job = validate(jobSchema, input, "invalid-option", placeOf);
  return (RUNNERS[job.command] as (job: Job, context: JobContext) => Promise<Outcome>)(job, context);
}
