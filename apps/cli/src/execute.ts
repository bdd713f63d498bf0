import { type Catalog, runJob } from "@densitas/engine";
import { openTable, printable, readJson } from "@densitas/io";
import type { JobInput } from "@densitas/schemas";
import { openResults, openSource, showProgress, writeFileSafely } from "./files/index.ts";
import { reportText } from "./reports/report.ts";
import { commandThreads } from "./threads.ts";

/** Where the answer goes. */
export interface OutputOptions {
  readonly out?: string;
  readonly json?: boolean;
  readonly threads?: number;
}

export async function readJsonFile(path: string): Promise<unknown> {
  return readJson(await openSource(path));
}

/** Runs a job on this machine's files, and prints or saves what it gives. */
export async function execute(
  job: JobInput,
  { out, json = false, threads }: OutputOptions,
  catalog: Catalog,
): Promise<void> {
  const progress = showProgress();
  const workers = commandThreads(threads);
  const results = openResults({ path: out, json, workers });
  try {
    const outcome = await runJob(job, {
      catalog,
      openTable: async (path, options) =>
        openTable(await openSource(path), options, { workers, onProgress: progress.update }),
      readJson: readJsonFile,
      emit: results.write,
      workers,
      onProgress: progress.update,
    }).finally(progress.stop);
    const { report } = outcome;
    if (report.kind === "rows") {
      await results.finish(report);
      if (!json) for (const { message } of report.notes) console.error(`Note: ${printable(message)}`);
      return;
    }
    if (out !== undefined) await writeFileSafely(out, `${JSON.stringify(outcome.model)}\n`);
    const lines = json
      ? [JSON.stringify(report)]
      : [...reportText(report), ...(out === undefined ? [] : ["", `Saved the model to ${out}.`])];
    console.log(lines.map(printable).join("\n"));
  } catch (error) {
    await results.abort();
    throw error;
  } finally {
    await workers.close();
  }
}
