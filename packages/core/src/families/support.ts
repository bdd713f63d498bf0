import type { Summary } from "@densitas/schemas";
import { allWithin } from "../data/missing.ts";
import { errorAt, type Sample } from "../data/sample.ts";
import type { FamilyDefinition, ParameterValues } from "./definition.ts";

/** The values that a family can be fitted to. */
export interface Support {
  readonly low: number;
  readonly high: number;
  /** Set where the ends themselves are left out. */
  readonly open?: boolean;
  /** Set where only whole numbers have any probability. */
  readonly whole?: boolean;
  readonly wanted: string;
}

/** The supports, by name. */
export const SUPPORTS: Readonly<Record<"real" | "nonnegative" | "positive" | "unit" | "count" | "binary", Support>> = {
  real: { low: -Infinity, high: Infinity, wanted: "finite values" },
  nonnegative: { low: 0, high: Infinity, wanted: "values from 0 up" },
  positive: { low: 0, high: Infinity, open: true, wanted: "values above 0" },
  unit: { low: 0, high: 1, open: true, wanted: "values strictly between 0 and 1" },
  count: { low: 0, high: Infinity, whole: true, wanted: "whole numbers from 0 up" },
  binary: { low: 0, high: 1, whole: true, wanted: "two values, 0 and 1 or a pair of words" },
};

/** The support, cut short by any end that is fixed. */
export function supportWith<Params extends ParameterValues>(
  definition: FamilyDefinition<Params>,
  fix: Partial<Params>,
): Support {
  let support = SUPPORTS[definition.support];
  for (const name in fix) {
    const [value, { end }] = [fix[name], definition.parameters[name]];
    if (!end || value === undefined) continue;
    const wanted = `values within its fixed ${end} end, ${name} = ${value}`;
    support = { ...support, [end === "lower" ? "low" : "high"]: value, open: false, wanted };
  }
  return support;
}

/** The ends of a support, or the nearest numbers inside them where they are open. Open ends are 0, 1 or infinite. */
export function innermost({ low, high, open }: Support): [number, number] {
  return open ? [low + Number.MIN_VALUE, Math.min(high * (1 - Number.EPSILON / 2), Number.MAX_VALUE)] : [low, high];
}

function contains({ low, high, open, whole }: Support, x: number): boolean {
  return (open ? x > low && x < high : x >= low && x <= high) && (!whole || Number.isInteger(x));
}

/** Whether a summary shows that every value is a finite number in the support, which spares a pass over the rows. */
export function vouches(summary: Summary, support: Support): boolean {
  const inside = (x: number): boolean => Number.isFinite(x) && contains(support, x);
  if (summary.kind === "parts")
    return summary.parts.some((part) => part.name === "values" && vouches(part.summary, support));
  if (summary.kind === "counts") return summary.values.every((value) => typeof value === "number" && inside(value));
  if (!("min" in summary) || support.whole) return false;
  const { offset, min, max } =
    summary.kind === "logs" ? summary : { offset: summary.offset[0], min: summary.min[0], max: summary.max[0] };
  return Number.isFinite(offset) && inside(min) && inside(max);
}

function firstOutside(support: Support, { columns: [lower], upper = lower }: Sample): number {
  const { low, high, whole } = support;
  if (upper === lower && allWithin(lower, ...innermost(support), whole)) return -1;
  for (let row = 0; row < lower.length; row++) {
    const [from, to] = [lower[row], upper[row]];
    if (!(from === to ? contains(support, from) : to > low && from < high)) return row;
  }
  return -1;
}

/** Refuses the first row that no member of the family can explain. */
export function checkSupport<Params extends ParameterValues>(
  definition: FamilyDefinition<Params>,
  sample: Sample,
  fix: Partial<Params> = {},
  summary?: Summary,
): void {
  const support = supportWith(definition, fix);
  if (support === SUPPORTS.real || (summary && vouches(summary, support))) return;
  const row = firstOutside(support, sample);
  if (row < 0) return;
  const [from, to] = [sample.columns[0][row], (sample.upper ?? sample.columns[0])[row]];
  const category = sample.variables?.[0]?.categories?.[from];
  const found = category ? `${JSON.stringify(category)} is a third` : `this one is ${described(from, to)}`;
  const atEnd = from === to && (from === support.low || from === support.high);
  const advice = atEnd ? "; if it was rounded or below a limit, give it as censored" : "";
  throw errorAt(sample, row, 0, "outside-support", `${definition.name} needs ${support.wanted}, but ${found}${advice}`);
}

function described(from: number, to: number): string {
  if (from === to) return String(from);
  return from === -Infinity ? `below ${to}` : to === Infinity ? `above ${from}` : `from ${from} to ${to}`;
}
