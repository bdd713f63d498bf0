import type { ClassSummary, Summary } from "@densitas/schemas";
import type { Sample } from "../data/sample.ts";
import { range } from "../numeric/arrays.ts";
import { accumulateMoments } from "../summaries/moments.ts";
import { namedParts } from "../summaries/summary.ts";
import { withScratch } from "../vector/scratch.ts";
import type { MomentsLayout } from "./class-model.ts";
import { classSorter } from "./class-sorter.ts";
import type { CodedLabels } from "./labels.ts";

/** Scratch memory never shrinks, so it takes no more moments than this many numbers. */
const MOST_NUMBERS = 1 << 22;

/**
 * The moments of each class that has rows, taken while the sorted rows are still in the cache. Undefined at the first
 * cell that is not finite, and where the moments are too many.
 */
export function classMoments(
  { columns, weights, size }: Sample,
  labels: CodedLabels,
  layout: MomentsLayout,
): ClassSummary[] | undefined {
  const groups = layout === "joint" ? [columns] : columns.map((column) => [column]);
  const [width, count] = [groups[0].length, labels.classes.length];
  if (count * groups.length * (width + 4) ** 2 > MOST_NUMBERS) return undefined;
  // A chunk should stay in the cache, but each class needs enough rows in it to repay the start of a loop.
  const cached = Math.min(4096, Math.floor(32768 / width));
  const enough = 240 * Math.min(count, 32);
  const chunk = Math.min(size, Math.max(cached, enough));
  return withScratch((scratch) => {
    const sorter = classSorter(scratch, labels, chunk);
    // Room for the rows that `reorder` runs on to, in whole vectors.
    const stride = 8 * (chunk + 4 + (chunk % 2));
    const sorted = scratch.reserve(((width + 1) * stride) / 8);
    const sortedWeights = sorted + width * stride;
    const totals = range(count).map(() => groups.map(() => accumulateMoments(scratch, width)));
    for (let start = 0; start < size; start += chunk) {
      const ends = sorter.sort(start);
      if (weights) sorter.reorder(weights, sortedWeights);
      for (let group = 0; group < groups.length; group++) {
        for (let at = 0; at < width; at++) sorter.reorder(groups[group][at], sorted + at * stride);
        for (let index = 0, first = 0; index < count; first = ends[index++]) {
          const moments = totals[index][group];
          moments.add(sorted + 8 * first, ends[index] - first, weights ? sortedWeights + 8 * first : 0, stride);
          if (!moments.finite()) return undefined;
        }
      }
    }
    return totals.flatMap((own, index) => {
      const parts = own.map((moments) => moments.result());
      const summary: Summary = layout === "joint" ? parts[0] : namedParts(parts.map((part, at) => [String(at), part]));
      return parts[0].weight > 0 ? [{ label: labels.classes[index], weight: parts[0].weight, summary }] : [];
    });
  });
}
