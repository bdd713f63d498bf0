import type { Task } from "@densitas/schemas";
import { bootstrapTask } from "./fit/goodness.ts";
import { foldTask } from "./train/cross-validation-fold.ts";

/** The engine's tasks, for an app's worker threads to serve. */
export const engineTasks: readonly Task<never, unknown>[] = [foldTask, bootstrapTask];
