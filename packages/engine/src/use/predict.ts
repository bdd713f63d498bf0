import { noRowsError } from "@densitas/core/internal";
import type { Job, RowsReport } from "@densitas/schemas";
import type { JobContext, Outcome } from "../context.ts";
import { readModel, wrongTypeError } from "../saving/read-model.ts";
import { modelSources, readingNotes, readRows } from "../tables/read-rows.ts";
import { applyDecisionOptions } from "../train/decision.ts";
import { besideInput } from "./results.ts";

/** Gives the decision and the posteriors of each row. */
export async function predict(job: Job<"predict">, context: JobContext): Promise<Outcome<RowsReport>> {
  const opened = await readModel(job.model, context);
  if (opened.type !== "classifier") throw wrongTypeError(job.model, opened);
  const decider = await applyDecisionOptions(opened.model, job, context);
  const [classes, decisions] = [decider.classes.map(String), decider.decisions.map(String)];
  const table = await context.openTable(job.data, job.read);
  const plan = { sources: modelSources(table, decider.model.dimension, decider.variables), echo: true };
  let n = 0;
  for await (const { sample, input } of readRows(table, plan)) {
    const posteriors = decider.posteriors(sample);
    const labels = Array.from(decider.decide(posteriors), (index) => decisions[index] ?? null);
    await context.emit(
      besideInput(sample.size, input, [
        { key: "labels", columns: [{ name: "predicted", cells: labels }] },
        {
          key: "posteriors",
          nested: true,
          columns: posteriors.map((cells, index) => ({ name: `p_${classes[index]}`, cells })),
        },
      ]),
    );
    n += sample.size;
  }
  if (n === 0) throw noRowsError();
  return { report: { kind: "rows", n, classes, notes: readingNotes(table, plan) } };
}
