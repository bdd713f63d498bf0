import type { Task } from "@densitas/schemas";

/** The engine's tasks, for an app's worker threads to serve. */
export const engineTasks: readonly Task<never, unknown>[] = [];
