import type { Task } from "@densitas/schemas";
import { batchTask, surveyTask } from "./pass.ts";
import { csvTask, jsonTask } from "./write/task.ts";

/** The tasks that a worker thread must serve for reading tables and writing results. */
export const ioTasks: readonly Task<never, unknown>[] = [surveyTask, batchTask, csvTask, jsonTask];
