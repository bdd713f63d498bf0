import type { Workers } from "@densitas/schemas";
import type { Pool as Threads } from "workerpool";
import type { SharedSetup } from "./serve.ts";

/** Where the threads' code is, and how many may run. */
export interface PoolOptions {
  /** A module that calls `serveTasks`: its path in Node, its URL in a browser. */
  readonly script: string;
  /** With 1, tasks run on the caller's thread. */
  readonly size: number;
}

/** Workers that the caller has to close, since idle threads keep a Node process alive. */
export interface Pool extends Workers {
  /** Stops the threads, whatever they are doing. A later task starts new ones. */
  close(): Promise<void>;
}

/**
 * A pool of threads. Neither a thread nor the pool's library is loaded before the first task. A fault in a task
 * arrives with its name, code and place.
 */
export function workerPool({ script, size }: PoolOptions): Pool {
  let threads: Promise<Threads> | undefined;
  const start = async (): Promise<Threads> =>
    (await import("workerpool")).default.pool(script, { maxWorkers: size, workerOpts: { type: "module" } });
  const send = async <Output>(
    name: string,
    values: unknown[],
    handOver: readonly ArrayBufferLike[] = [],
  ): Promise<Output> => {
    threads ??= start();
    return (await threads).exec("run", [name, ...values], { transfer: [...handOver] });
  };
  let setups = 0;
  return {
    size,
    run: async (task, input, handOver) => (size <= 1 ? task.run(input) : send(task.name, [input], handOver)),
    prepare(task, setup) {
      if (size <= 1) {
        const run = task.prepare(setup);
        return async (input) => run(input);
      }
      const shared: SharedSetup = { id: ++setups, json: new Blob([JSON.stringify(setup)]) };
      return (input) => send(task.name, [input, shared]);
    },
    async close() {
      const running = threads;
      threads = undefined;
      await (await running)?.terminate(true);
    },
  };
}
