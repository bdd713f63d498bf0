import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { type Pool, workerPool } from "@densitas/workers";

/** The command's threads: one for each core unless told otherwise. None starts until a job is large. */
export function commandThreads(size: number = availableParallelism()): Pool {
  // The bundle puts worker.js beside this code.
  return workerPool({ script: fileURLToPath(new URL("worker.js", import.meta.url)), size });
}
