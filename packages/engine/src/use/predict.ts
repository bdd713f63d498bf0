import type { Note, Sample } from "@densitas/core";
import { counted, listed, selectRows } from "@densitas/core/internal";
import type { Job, RowsReport } from "@densitas/schemas";
import type { JobContext, Outcome } from "../context.ts";
import { evidenceChart } from "../pictures/evidence.ts";
import { gallery } from "../pictures/picture.ts";
import { readModel } from "../saving/read-model.ts";
import { emptyColumnNotes, modelSources, readingNotes, readRows } from "../tables/read-rows.ts";
import { applyDecisionOptions, decisionNotes } from "../train/decision.ts";
import { besideInput } from "./results.ts";
import { batchScorer } from "./spread.ts";

/** How many lines of novel rows a note names. */
const SHOWN_LINES = 5;

function noveltyNotes(count: number, lines: readonly string[]): Note[] {
  if (count === 0) return [];
  const where = `${count > 1 ? "lines" : "line"} ${listed(count > lines.length ? [...lines, "others"] : lines)}`;
  const message = `Found ${counted(count, "row")} unlike any class, on ${where}. The posteriors of a novel row deserve no trust.`;
  return [{ code: "novel-rows", message }];
}

/** Gives the decision and the posteriors of each row, and whether it is novel. */
export async function predict(job: Job<"predict">, context: JobContext): Promise<Outcome<RowsReport>> {
  const { file, model } = await readModel(job.model, context, "classifier");
  const decider = await applyDecisionOptions(model, job, context);
  const [classes, decisions] = [decider.classes.map(String), decider.decisions.map(String)];
  const table = await context.openTable(job.data, { ...job.read, allowEmpty: true });
  const plan = { sources: modelSources(table, decider.model.dimension, decider.variables), echo: true };
  const features = plan.sources.map(({ name }) => name);
  const wanted = { novel: true, evidence: job.explain };
  const score = batchScorer({ file, model: decider }, table.size, context.workers, wanted);
  const novelLines: string[] = [];
  let novelCount = 0;
  let first: Sample | undefined;
  for await (const { sample, input } of readRows(table, plan)) {
    if (sample.size > 0) first ??= selectRows(sample, Uint32Array.of(0));
    const { values: posteriors, novel, evidence } = await score(sample);
    const decided = decider.decide(posteriors);
    const labels = new Array<string | null>(sample.size);
    for (let row = 0; row < sample.size; row++) {
      labels[row] = decided[row] < 0 ? null : decisions[decided[row]];
      if (novel[row] && novelCount++ < SHOWN_LINES) novelLines.push(String(sample.lines?.[row]));
    }
    const reasons = evidence.map((cells, at) => ({ name: `evidence_${features[at]}`, cells }));
    await context.emit(
      besideInput(sample.size, input, [
        { key: "labels", columns: [{ name: "predicted", cells: labels }] },
        {
          key: "posteriors",
          nested: true,
          columns: posteriors.map((cells, index) => ({ name: `p_${classes[index]}`, cells })),
        },
        { key: "novel", columns: [{ name: "novel", cells: novel }] },
        ...(job.explain ? [{ key: "evidence", nested: true, columns: reasons }] : []),
      ]),
    );
  }
  const notes = [
    ...readingNotes(table, plan),
    ...emptyColumnNotes(table, plan.sources, decider.variables),
    ...decisionNotes(decider),
    ...noveltyNotes(novelCount, novelLines),
  ];
  return {
    report: { kind: "rows", n: table.size, classes, ...(job.explain && { features }), notes },
    gallery: gallery(first && ["evidence", () => evidenceChart(decider, first)]),
  };
}
