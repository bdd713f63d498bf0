import type { FileHandle } from "node:fs/promises";
import { csvTask, jsonTask, printable, withSpelledLabels } from "@densitas/io";
import type { ResultBatch, Workers } from "@densitas/schemas";
import { type Output, openOutput } from "./output.ts";
import { onFile, openScratch } from "./system.ts";

/** Where the rows of `predict`, `score` and `sample` go. */
export interface Results {
  /** Resolves when there is room for the next batch. The batch must not be used afterwards. */
  write(batch: ResultBatch): Promise<void>;
  /** Ends the output. A JSON document starts with the keys of `head`. */
  finish(head: object): Promise<void>;
  /** Leaves any existing file as it was. */
  abort(): Promise<void>;
}

/** How one format takes batches: formatting may start at once, and the step that it gives is run in turn. */
interface Format {
  start(batch: ResultBatch, first: boolean): Promise<() => Promise<void>>;
  finish(head: object): Promise<void>;
}

type Run = Workers["run"];

/** Formatting moves to other threads once a job has shown itself to be this long. */
const THREADED_ROWS = 50_000;
const BATCHES_AHEAD = 3;

/** The buffers of a batch's packed cells. */
function textBuffers({ fields }: ResultBatch): ArrayBufferLike[] {
  const arrays = fields
    .flatMap(({ columns }) => columns)
    .flatMap(({ cells }) => ("ends" in cells ? [cells.bytes, cells.starts, cells.ends] : []));
  return [...new Set(arrays.map(({ buffer }) => buffer))];
}

function csvFormat(output: () => Promise<Output>, run: Run): Format {
  // These go along with the next task, to be freed on its thread. Left here, they cause many full collections.
  const written: ArrayBufferLike[] = [];
  return {
    async start(rows, header) {
      const batch = withSpelledLabels(rows);
      const bytes = await run(csvTask, { batch, header }, [...textBuffers(batch), ...written.splice(0)]);
      return async () => {
        const { terminal, write } = await output();
        await write(terminal ? new TextDecoder().decode(bytes).replace(/[^\t\n]+/g, printable) : bytes);
        written.push(bytes.buffer);
      };
    },
    finish: async () => {},
  };
}

/** A JSON document has one array after another, so each waits on disk for the end. */
function jsonFormat(output: () => Promise<Output>, run: Run): Format {
  const arrays = new Map<string, { scratch: FileHandle; empty: boolean }>();
  const append = async (key: string, bytes: Uint8Array): Promise<void> => {
    const { scratch, empty } = arrays.get(key) ?? { scratch: await openScratch(), empty: true };
    arrays.set(key, { scratch, empty: empty && bytes.length === 0 });
    const comma = Buffer.from(empty || bytes.length === 0 ? "" : ",");
    await onFile("write", "a temporary file", () => scratch.writeFile(Buffer.concat([comma, bytes])));
  };
  return {
    async start({ size, fields: all }) {
      const fields = all.filter((field) => field.key !== undefined);
      const parts = await run(jsonTask, { size, fields });
      return async () => {
        for (const [index, { key = "" }] of fields.entries()) await append(key, parts[index]);
      };
    },
    async finish(head) {
      const { write } = await output();
      let before = printable(JSON.stringify(head).slice(0, -1));
      for (const [key, { scratch }] of arrays) {
        await write(`${before}${before === "{" ? "" : ","}${JSON.stringify(key)}:[`);
        for await (const bytes of scratch.createReadStream({ start: 0, highWaterMark: 2 ** 20 })) await write(bytes);
        before = "]";
      }
      await write(`${before}}\n`);
    },
  };
}

/** Writes rows as CSV or as one JSON document, to standard output or atomically to a file, in bounded memory. */
export function openResults({ path, json, workers }: { path?: string; json: boolean; workers?: Workers }): Results {
  let opened: Promise<Output> | undefined;
  const output = (): Promise<Output> => (opened ??= openOutput(path));
  let rows = 0;
  let batches = 0;
  const pool = (): Workers | undefined => (rows > THREADED_ROWS ? workers : undefined);
  const run: Run = async (task, input, handOver) => pool()?.run(task, input, handOver) ?? task.run(input);
  const format = (json ? jsonFormat : csvFormat)(output, run);
  const waiting: ReturnType<Format["start"]>[] = [];
  const drain = async (keep: number): Promise<void> => {
    while (waiting.length > keep) await (await waiting.shift())?.();
  };
  return {
    async write(batch) {
      // An output that cannot be opened should fail before the work is done.
      await output();
      const started = format.start(batch, batches++ === 0);
      started.catch(() => {}); // It is awaited in its turn.
      waiting.push(started);
      rows += batch.size;
      await drain(pool() ? BATCHES_AHEAD : 0);
    },
    async finish(head) {
      await drain(0);
      await format.finish(head);
      await (await output()).finish();
    },
    abort: async () => (await opened?.catch(() => undefined))?.abort(),
  };
}
