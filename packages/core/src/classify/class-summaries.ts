import type { ClassSummary, Summary } from "@densitas/schemas";
import { type Sample, selectRows, sliceRows, totalWeight } from "../data/sample.ts";
import { joinByKey } from "../summaries/join.ts";
import { mergeSummaries } from "../summaries/summary.ts";
import { withScratch } from "../vector/scratch.ts";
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

/** Writes the rows from `start` on, in this order of them, to the buffers. */
function reorderInto(
  buffers: readonly Float64Array[],
  columns: readonly Float64Array[],
  order: Uint32Array,
  start: number,
): void {
  const count = order.length;
  withScratch((scratch) => {
    const [rows, input, output] = [count / 2 + 1, count + 8, count + 1].map((room) => scratch.reserve(room));
    // The loop takes two rows at a time, so an odd count is padded with one that exists.
    new Uint32Array(scratch.numbers.buffer, rows, count + 1).fill(start, count).set(order);
    columns.forEach((column, index) => {
      scratch.load(column, start, count, input);
      scratch.kernels.reorder(input, rows, start, count, output);
      scratch.unload(output, count, buffers[index], 0);
    });
  });
}

/** The summary of each class that has rows, made without a copy of the whole sample. */
export function summarizeClasses(
  sample: Sample,
  labels: CodedLabels,
  summarize: (sample: Sample) => Summary,
): ClassSummary[] {
  // Each class needs enough rows in a chunk to repay the merging of its summary.
  const chunk = Math.max(Math.floor(CHUNK_CELLS / sample.columns.length), 2048 * labels.classes.length);
  const buffers = sample.columns.map(() => new Float64Array(Math.min(chunk, sample.size)));
  let summaries: ClassSummary[] = [];
  for (let start = 0; start < sample.size; start += chunk) {
    // The classes' rows lie end to end in one array, so each column is read once for all of them.
    const groups = rowsByClass(labels, start, Math.min(sample.size, start + chunk));
    const order = new Uint32Array(groups[0].buffer);
    reorderInto(buffers, sample.columns, order, start);
    const sorted = { ...selectRows({ ...sample, columns: [] }, order), columns: buffers };
    let end = 0;
    const members = groups.flatMap(({ length }, index) => {
      if (length === 0) return [];
      end += length;
      const own = sliceRows(sorted, end - length, end);
      return [{ label: labels.classes[index], weight: totalWeight(own), summary: summarize(own) }];
    });
    summaries = mergeClassSummaries(summaries, members);
  }
  return summaries;
}
