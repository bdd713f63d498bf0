import type { FileHandle } from "node:fs/promises";
import { csvText, printable } from "@densitas/io";
import type { ResultBatch, ResultField } from "@densitas/schemas";
import { type Output, openOutput } from "./output.ts";
import { onFile, openScratch } from "./system.ts";

/** Where the rows of `predict`, `score` and `sample` go. */
export interface Results {
  write(batch: ResultBatch): Promise<void>;
  /** Ends the output. A JSON document starts with the keys of `head`. */
  finish(head: object): Promise<void>;
  /** Leaves any existing file as it was. */
  abort(): Promise<void>;
}

function jsonRows({ nested, columns }: ResultField, size: number): string {
  const rows = Array.from({ length: size }, (_, row) =>
    nested ? columns.map(({ cells }) => cells[row]) : columns[0].cells[row],
  );
  return JSON.stringify(rows).slice(1, -1);
}

/** Writes rows as CSV or as one JSON document, to standard output or atomically to a file, in bounded memory. */
export function openResults({ path, json }: { path?: string; json: boolean }): Results {
  let opened: Promise<Output> | undefined;
  const output = (): Promise<Output> => (opened ??= openOutput(path));
  const send = async (text: string): Promise<void> => {
    const { terminal, write } = await output();
    await write(terminal ? text.split("\n").map(printable).join("\n") : text);
  };
  // A JSON document has one array after another, so each waits on disk for the end.
  const arrays = new Map<string, FileHandle>();
  let first = true;
  return {
    async write(batch) {
      if (!json) await send(csvText(batch, { header: first }));
      else if (batch.size === 0) return;
      for (const field of json ? batch.fields : []) {
        if (field.key === undefined) continue;
        const scratch = arrays.get(field.key) ?? (await openScratch());
        arrays.set(field.key, scratch);
        await onFile("write", "a temporary file", () =>
          scratch.writeFile((first ? "" : ",") + jsonRows(field, batch.size)),
        );
      }
      first = false;
    },
    async finish(head) {
      if (json) {
        let before = JSON.stringify(head).slice(0, -1);
        for (const [key, scratch] of arrays) {
          await send(`${before}${before === "{" ? "" : ","}${JSON.stringify(key)}:[`);
          for await (const text of scratch.createReadStream({ start: 0, encoding: "utf8" })) await send(text);
          before = "]";
        }
        await send(`${before}}\n`);
      }
      await (await output()).finish();
    },
    async abort() {
      for (const scratch of arrays.values()) await scratch.close();
      await (await opened?.catch(() => undefined))?.abort();
    },
  };
}
