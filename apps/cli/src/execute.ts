import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { type Catalog, runJob } from "@densitas/engine";
import { modelBytes, openTable, printable, readJson } from "@densitas/io";
import type { JobInput } from "@densitas/schemas";
import { workerPool } from "@densitas/workers";
import { writeFileSafely } from "./files/output.ts";
import { showProgress } from "./files/progress.ts";
import { openResults } from "./files/results.ts";
import { openSource } from "./files/source.ts";
import type { PictureOptions } from "./pictures.ts";
import { reportText } from "./reports/report.ts";
import { type Lines, paragraphs } from "./reports/text.ts";

/** The bundle puts it beside this code. */
const WORKER_SCRIPT = fileURLToPath(new URL("worker.js", import.meta.url));

/** Where the answer goes. */
export interface OutputOptions extends PictureOptions {
  readonly out?: string;
  readonly json?: boolean;
  readonly threads?: number;
}

export async function readJsonFile(path: string): Promise<unknown> {
  return readJson(await openSource(path));
}

/** Runs a job on this machine's files, and prints or saves what it gives. */
export async function execute(job: JobInput, options: OutputOptions, catalog: Catalog): Promise<void> {
  const { out, json = false, threads = availableParallelism(), plot, report: page } = options;
  const progress = showProgress();
  const workers = workerPool({ script: WORKER_SCRIPT, size: threads });
  const results = openResults({ path: out, json, workers });
  try {
    const outcome = await runJob(job, {
      catalog,
      openTable: async (path, read) =>
        openTable(await openSource(path), read, { workers, onProgress: progress.update }),
      readJson: readJsonFile,
      emit: results.write,
      workers,
      onProgress: progress.update,
    }).finally(progress.stop);
    const { report } = outcome;
    const text = (): Lines => (report.kind === "rows" ? [] : reportText(report).map(printable));
    const drawing = plot === undefined && page === undefined ? undefined : await import("./pictures.ts");
    const pictures = drawing?.pictureFiles(outcome.gallery, text(), options) ?? [];
    for (const [path, content] of pictures) await writeFileSafely(path, content);
    if (report.kind === "rows") {
      await results.finish(report);
      if (!json) for (const { message } of report.notes) console.error(`Note: ${printable(message)}`);
      return;
    }
    if (out !== undefined) await writeFileSafely(out, modelBytes(out, outcome.model));
    const saved = [
      ...(out === undefined ? [] : [`Saved the model to ${out}.`]),
      ...pictures.map(([path]) => `Drew ${path}.`),
    ];
    console.log((json ? [JSON.stringify(report)] : paragraphs(text(), saved)).map(printable).join("\n"));
  } catch (error) {
    await results.abort();
    throw error;
  } finally {
    await workers.close();
  }
}
