import type { ServedTask } from "@densitas/schemas";
import { bootstrapTask } from "./fit/goodness.ts";
import { foldTask } from "./train/cross-validation-fold.ts";
import { scoresTask } from "./use/scores.ts";

/** The engine's tasks, for an app's worker threads to serve. */
export const engineTasks: readonly ServedTask[] = [foldTask, bootstrapTask, scoresTask];
