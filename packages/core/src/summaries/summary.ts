import type { Counts, IncompleteMoments, Logs, Moments, Parts, Summary } from "@densitas/schemas";
import { DensitasError } from "../errors.ts";
import { mergeIncomplete } from "../gaussian/incomplete/merge.ts";
import { dimensionOf, widened } from "../gaussian/incomplete/summary.ts";
import { joinByKey } from "./join.ts";
import { mergeLogs } from "./logs.ts";
import { mergeMoments } from "./moments.ts";

/** The summary of no rows. Merging it changes nothing. */
export const EMPTY_SUMMARY: Parts = { kind: "parts", parts: [] };

/** Whether a summary holds no rows. */
export function isEmpty(summary: Summary): boolean {
  return summary.kind === "parts" && summary.parts.length === 0;
}

/** Summaries come from files too, so what an estimator expects of one is checked. */
function misfit(): DensitasError {
  return new DensitasError("invalid-model", "the model's saved statistics are damaged");
}

/** The summary as moments, of this many columns where that is given. */
export function asMoments(summary: Summary, dimension?: number): Moments {
  if (summary.kind !== "moments") throw misfit();
  const { origin, offset, min, max, scatter } = summary;
  const size = dimension ?? origin.length;
  if (![origin, offset, min, max, scatter, ...scatter].every(({ length }) => length === size)) throw misfit();
  if (scatter.some((row, index) => row[index] < 0 || min[index] > max[index])) throw misfit();
  return summary;
}

/** The summary as moments of rows that may lack cells, of this many columns where that is given. */
export function asIncomplete(summary: Summary, dimension?: number): Moments | IncompleteMoments {
  if (summary.kind !== "incomplete-moments") return asMoments(summary, dimension);
  const size = dimension ?? summary.dimension;
  const ascends = (missing: readonly number[]): boolean =>
    missing.length < size && missing.every((column, at) => column < (at + 1 < missing.length ? missing[at + 1] : size));
  const sound =
    summary.dimension === size &&
    summary.groups.every(({ missing, moments }) => ascends(missing) && asMoments(moments, size - missing.length)) &&
    summary.rows.every(({ missing, values }) => ascends(missing) && values.length === size);
  if (!sound) throw misfit();
  return summary;
}

/** The summary as one of logs. */
export function asLogs(summary: Summary, wanted?: "with-scatter"): Logs {
  if (summary.kind !== "logs" || summary.min > summary.max || (wanted && summary.scatter === undefined)) throw misfit();
  return summary;
}

/** The summary as counts. */
export function asCounts(summary: Summary): Counts {
  if (summary.kind !== "counts" || summary.values.length !== summary.weights.length) throw misfit();
  return summary;
}

/** The summary as named parts. */
export function asParts(summary: Summary): Parts {
  if (summary.kind !== "parts") throw misfit();
  return summary;
}

/** The part of this name; empty where there is none. */
export function partOf(summary: Summary, name: string): Summary {
  return asParts(summary).parts.find((part) => part.name === name)?.summary ?? EMPTY_SUMMARY;
}

/** Summaries under these names. */
export function namedParts(entries: Iterable<readonly [string, Summary]>): Parts {
  return { kind: "parts", parts: [...entries].map(([name, summary]) => ({ name, summary })) };
}

/** The summary of both sets of rows together. */
export function mergeSummaries(a: Summary, b: Summary): Summary {
  if (isEmpty(a)) return b;
  if (isEmpty(b)) return a;
  if (a.kind === "incomplete-moments" || b.kind === "incomplete-moments") {
    // Streaming merges into `a` again and again, so its rows are not checked each time.
    const first = widened(a.kind === "incomplete-moments" ? a : asMoments(a));
    return mergeIncomplete(first, widened(asIncomplete(b, dimensionOf(first))));
  }
  if (a.kind === "moments") return mergeMoments(asMoments(a), asMoments(b, a.origin.length));
  if (a.kind === "logs") return mergeLogs(asLogs(a), asLogs(b));
  if (a.kind === "counts") {
    const entries = [a, b]
      .map(asCounts)
      .flatMap(({ values, weights }) => values.map((value, at) => [value, weights[at]] as const));
    const joined = joinByKey(entries, (first, second) => first + second);
    return { kind: "counts", values: [...joined.keys()], weights: [...joined.values()] };
  }
  const entries = [...a.parts, ...asParts(b).parts].map(({ name, summary }) => [name, summary] as const);
  return namedParts(joinByKey(entries, mergeSummaries));
}
