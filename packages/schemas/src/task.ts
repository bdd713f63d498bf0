/**
 * A pure piece of work that may run on another thread. Input and output survive structured cloning. The typed arrays
 * in the output are handed over, so the task must not keep them.
 */
export interface Task<Input, Output> {
  readonly name: string;
  run(input: Input): Output;
}

/** A task with a costly start, such as rebuilding a model, which each thread makes only once. The setup is JSON. */
export interface PreparedTask<Setup, Input, Output> {
  readonly name: string;
  prepare(setup: Setup): (input: Input) => Output;
}

/** A task of either kind, for a thread to serve. */
export type ServedTask = Task<never, unknown> | PreparedTask<never, never, unknown>;

/** Runs tasks on other threads, which start on first use. Callers keep small jobs to themselves. */
export interface Workers {
  /** How many tasks can run at once. */
  readonly size: number;
  /** Buffers in `handOver` move to the other thread without a copy, and can no longer be used here. */
  run<Input, Output>(task: Task<Input, Output>, input: Input, handOver?: readonly ArrayBufferLike[]): Promise<Output>;
  /** Gives a function that runs the task under this setup, on whichever thread is free. */
  prepare<Setup, Input, Output>(
    task: PreparedTask<Setup, Input, Output>,
    setup: Setup,
  ): (input: Input) => Promise<Output>;
}

/** How far a long job has come. */
export interface Progress {
  /** What is being done, such as "Reading waits.csv". */
  readonly stage: string;
  /** From 0 to 1. */
  readonly share: number;
}
