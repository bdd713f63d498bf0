import { DensitasError, randomSource } from "@densitas/core";
import { toSample, variablesOf } from "@densitas/core/internal";
import type { Job, RowsReport } from "@densitas/schemas";
import type { JobContext, Outcome } from "../context.ts";
import { readModel } from "../saving/read-model.ts";

const BATCH_CELLS = 1 << 16;

/** Draws rows from a density. */
export async function sample(job: Job<"sample">, context: JobContext): Promise<Outcome<RowsReport>> {
  const opened = await readModel(job.model, context, "density");
  const { draw, kind, dimension } = opened.model;
  if (!draw) throw new DensitasError("unsupported", `a ${kind} model is no distribution to draw from`);
  const variables = variablesOf(dimension, opened.model.variables);
  const random = randomSource(job.seed);
  const batch = Math.ceil(BATCH_CELLS / dimension);
  for (let done = 0; done < job.count; done += batch) {
    const size = Math.min(batch, job.count - done);
    const columns = toSample(draw(size, random)).columns.map((values, index) => {
      const { name, categories } = variables[index];
      return { name, cells: categories ? Array.from(values, (code) => categories[code]) : values };
    });
    await context.emit({ size, fields: [{ key: "values", nested: dimension > 1, columns }] });
    context.onProgress?.({ stage: "Drawing", share: (done + size) / job.count });
  }
  return { report: { kind: "rows", n: job.count, notes: [] } };
}
