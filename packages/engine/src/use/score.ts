import { noRowsError } from "@densitas/core/internal";
import type { Job, RowsReport } from "@densitas/schemas";
import type { JobContext, Outcome } from "../context.ts";
import { readModel, wrongTypeError } from "../saving/read-model.ts";
import { modelSources, readingNotes, readRows } from "../tables/read-rows.ts";
import { besideInput } from "./results.ts";

/** Gives the log density of each row. */
export async function score(job: Job<"score">, context: JobContext): Promise<Outcome<RowsReport>> {
  const opened = await readModel(job.model, context);
  if (opened.type !== "density") throw wrongTypeError(job.model, opened);
  const { model } = opened;
  const table = await context.openTable(job.data, job.read);
  const plan = { sources: modelSources(table, model.dimension, model.variables), echo: true };
  let n = 0;
  for await (const { sample, input } of readRows(table, plan)) {
    const logDensity = { key: "logDensity", columns: [{ name: "log_density", cells: model.logDensities(sample) }] };
    await context.emit(besideInput(sample.size, input, [logDensity]));
    n += sample.size;
  }
  if (n === 0) throw noRowsError();
  return { report: { kind: "rows", n, notes: readingNotes(table, plan) } };
}
