import type { ServedTask } from "@densitas/schemas";

/** A prepared task's setup. It goes along with every input at no cost, since threads share a blob's bytes. */
export interface SharedSetup {
  readonly id: number;
  readonly json: Blob;
}

/** Runs a task's inputs. A prepared task keeps what it made of its latest setup, and nothing of earlier ones. */
function runnerOf(task: ServedTask): (input: never, setup: SharedSetup) => unknown {
  if ("run" in task) return (input) => task.run(input);
  let latest: { id: number; run(input: never): unknown } | undefined;
  return async (input, { id, json }) => {
    if (latest?.id !== id) latest = { id, run: task.prepare(JSON.parse(await json.text()) as never) };
    return latest.run(input);
  };
}

/** The buffers behind the typed arrays in a value. A view of part of a buffer may share it, so it is copied instead. */
function ownBuffers(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (value instanceof ArrayBuffer) found.add(value);
  else if (ArrayBuffer.isView(value)) {
    const { buffer, byteLength } = value;
    if (buffer instanceof ArrayBuffer && byteLength === buffer.byteLength && byteLength > 1024) found.add(buffer);
  } else if (typeof value === "object" && value !== null) {
    for (const inner of Array.isArray(value) ? value : Object.values(value)) ownBuffers(inner, found);
  }
  return found;
}

/**
 * Makes this thread run the tasks that a pool sends. The arrays in a task's output are handed over, not copied.
 * `more` loads further tasks, when one is first asked for that is not among these.
 */
export async function serveTasks(
  tasks: readonly ServedTask[],
  more?: () => Promise<readonly ServedTask[]>,
): Promise<void> {
  const { worker, Transfer } = (await import("workerpool")).default;
  const runners = new Map(tasks.map((task) => [task.name, runnerOf(task)]));
  const run = async (name: string, input: never, setup: SharedSetup): Promise<unknown> => {
    if (!runners.has(name)) for (const task of (await more?.()) ?? []) runners.set(task.name, runnerOf(task));
    try {
      const runner = runners.get(name);
      if (!runner) throw new Error(`this thread serves no task called ${name}`);
      const output = await runner(input, setup);
      return new Transfer(output as object, [...ownBuffers(output)]);
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      // The pool sends an error's JSON form, and its own leaves out nested keys such as those of `place`.
      const { name, message, stack } = error;
      throw { toJSON: () => ({ ...error, name, message, stack }) };
    }
  };
  worker({ run });
}
