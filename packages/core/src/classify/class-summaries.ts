import type { ClassSummary, Summary } from "@densitas/schemas";
import { type Sample, selectRows, sliceRows, totalWeight } from "../data/sample.ts";
import { DensitasError } from "../errors.ts";
import { joinByKey } from "../summaries/join.ts";
import { mergeSummaries } from "../summaries/summary.ts";
import { withScratch } from "../vector/scratch.ts";
import { counted } from "../wording.ts";
import type { ClassSufficient } from "./class-model.ts";
import { classMoments } from "./class-moments.ts";
import { classSorter } from "./class-sorter.ts";
import type { CodedLabels } from "./labels.ts";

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

/** Summarises the rows of each class in a chunk, and merges the chunks. */
function summarizeChunks(sample: Sample, labels: CodedLabels, summarize: (sample: Sample) => Summary): ClassSummary[] {
  // Each class needs enough rows in a chunk to repay the merging of its summary.
  const enough = Math.max(Math.floor(CHUNK_CELLS / sample.columns.length), 2048 * labels.classes.length);
  const chunk = Math.min(enough, sample.size);
  const buffers = sample.columns.map(() => new Float64Array(chunk));
  let summaries: ClassSummary[] = [];
  withScratch((scratch) => {
    const [sorter, output] = [classSorter(scratch, labels, chunk), scratch.reserve(chunk + 4)];
    for (let start = 0; start < sample.size; start += chunk) {
      const [ends, order] = [sorter.sort(start), sorter.rows()];
      sample.columns.forEach((column, index) => {
        sorter.reorder(column, output);
        scratch.unload(output, order.length, buffers[index], 0);
      });
      const sorted = { ...selectRows({ ...sample, columns: [] }, order), columns: buffers };
      const members = labels.classes.flatMap((label, index) => {
        const first = ends[index - 1] ?? 0;
        if (first === ends[index]) return [];
        const own = sliceRows(sorted, first, ends[index]);
        return [{ label, weight: totalWeight(own), summary: summarize(own) }];
      });
      summaries = mergeClassSummaries(summaries, members);
    }
  });
  return summaries;
}

const MOST_SCATTER_CELLS = 1e8;

/** The summary of each class that has rows, made without a copy of the whole sample. */
export function summarizeClasses(
  sample: Sample,
  labels: CodedLabels,
  { moments, summarize }: Omit<ClassSufficient, "estimate">,
): ClassSummary[] {
  const [classes, columns] = [labels.classes.length, sample.columns.length];
  if (moments === "joint" && classes * columns ** 2 > MOST_SCATTER_CELLS) {
    const message = `${counted(classes, "class", "classes")} of ${counted(columns, "column")} need too many covariances: classes × columns² is limited to 100 million; use naive Bayes or fewer columns`;
    throw new DensitasError("limit-exceeded", message);
  }
  const numeric = sample.size > 0 && !sample.variables?.some(({ categories }) => categories);
  return (moments && numeric && classMoments(sample, labels, moments)) || summarizeChunks(sample, labels, summarize);
}
