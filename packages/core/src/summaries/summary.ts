import type { Counts, Moments, Parts, Summary } from "@densitas/schemas";
import { DensitasError } from "../errors.ts";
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

/** Joins two lists by key, combining the values that share one. */
export function joinByKey<Key, Value>(
  entries: readonly (readonly [Key, Value])[],
  combine: (a: Value, b: Value) => Value,
): Map<Key, Value> {
  const joined = new Map<Key, Value>();
  for (const [key, value] of entries) {
    const earlier = joined.get(key);
    joined.set(key, earlier === undefined ? value : combine(earlier, value));
  }
  return joined;
}

/** The summary of both sets of rows together. */
export function mergeSummaries(a: Summary, b: Summary): Summary {
  if (isEmpty(a)) return b;
  if (isEmpty(b)) return a;
  if (a.kind === "moments") return mergeMoments(asMoments(a), asMoments(b, a.origin.length));
  if (a.kind === "counts") {
    const entries = [a, b]
      .map(asCounts)
      .flatMap(({ values, weights }) => values.map((value, at) => [value, weights[at]] as const));
    const joined = joinByKey(entries, (first, second) => first + second);
    return { kind: "counts", values: [...joined.keys()], weights: [...joined.values()] };
  }
  const entries = [...a.parts, ...asParts(b).parts].map(({ name, summary }) => [name, summary] as const);
  return {
    kind: "parts",
    parts: [...joinByKey(entries, mergeSummaries)].map(([name, summary]) => ({ name, summary })),
  };
}
