import type { ClassSummary, Summary } from "@densitas/schemas";
import { type Sample, selectRows, totalWeight } from "../data/sample.ts";
import { joinByKey } from "../summaries/join.ts";
import { mergeSummaries } from "../summaries/summary.ts";
import { type CodedLabels, rowsByClass } from "./labels.ts";

/** Cells sorted by class at a time: few enough to stay in the cache until they are summarised. */
const CHUNK_CELLS = 1 << 17;

/** The summaries of both sets of rows together, with the classes of either. */
export function mergeClassSummaries(a: readonly ClassSummary[], b: readonly ClassSummary[]): ClassSummary[] {
  const joined = joinByKey(
    [...a, ...b].map((member) => [member.label, member] as const),
    (first, second) => ({
      label: first.label,
      weight: first.weight + second.weight,
      summary: mergeSummaries(first.summary, second.summary),
    }),
  );
  return [...joined.values()];
}

/** The summary of each class that has rows, made without a copy of the whole sample. */
export function summarizeClasses(
  sample: Sample,
  labels: CodedLabels,
  summarize: (sample: Sample) => Summary,
): ClassSummary[] {
  // Each class needs enough rows in a chunk to repay the merging of its summary.
  const chunk = Math.max(Math.floor(CHUNK_CELLS / sample.columns.length), 2048 * labels.classes.length);
  let buffers: Float64Array[] = [];
  let summaries: ClassSummary[] = [];
  for (let start = 0; start < sample.size; start += chunk) {
    const members = rowsByClass(labels, start, Math.min(sample.size, start + chunk)).flatMap((rows, index) => {
      if (rows.length === 0) return [];
      if (rows.length > (buffers[0]?.length ?? 0)) {
        buffers = sample.columns.map(() => new Float64Array(Math.min(2 * rows.length, chunk, sample.size)));
      }
      const own = selectRows(sample, rows, buffers);
      return [{ label: labels.classes[index], weight: totalWeight(own), summary: summarize(own) }];
    });
    summaries = mergeClassSummaries(summaries, members);
  }
  return summaries;
}
