// Which candidates stay, and with what exponents.
import { fitExponents, type Term } from "./exponents.ts";
import type { Candidate } from "./held-out.ts";
import { temper } from "./temper.ts";
import type { Truth } from "./trials.ts";

const MAX_MEMBERS = 10;
/** How firmly the members are held to equal shares, which few rows should hardly change. */
const MEMBER_STIFFNESS = 20;
/** How firmly each categorical column is held to the exponent that suits them all together. */
const TABLE_STIFFNESS = 2;
/** Newton steps that suffice to tell the weaker half of the members. */
const ROUGH_STEPS = 2;
/** A member with a smaller share is dropped. */
const LEAST_SHARE = 0.02;
/** The share of the log-loss that a layout with classes in parts must save, since it costs the most space and time. */
const LEAST_SAVING = 0.003;

/** The members that earn their weight, and the exponent of each group of categorical columns. */
export interface Weighing {
  readonly members: readonly { readonly candidate: Candidate; readonly exponent: number }[];
  readonly tables: readonly number[];
}

/** A candidate, tempered on its own, and its share of the blend. */
interface Entry {
  readonly candidate: Candidate;
  readonly temperature: number;
  readonly share: number;
}

/** Tempers the values of a candidate in place. */
function entryOf(candidate: Candidate, share: number, truth: Truth): Entry {
  const { values } = candidate;
  const temperature = temper(values, truth);
  for (let at = 0; at < values.length; at++) values[at] *= temperature;
  return { candidate, temperature, share };
}

/** The one exponent that suits all the categorical columns together. */
function commonExponent(tables: readonly Float64Array[], truth: Truth): number {
  if (tables.length === 0) return 0;
  const summed = tables.reduce((total, table) => total.map((value, at) => value + table[at]));
  return temper(summed, truth);
}

/** The stronger half, or the strongest few, of entries in falling order of share. */
function strongest(entries: readonly Entry[]): Entry[] {
  const most = Math.max(MAX_MEMBERS, Math.floor(entries.length / 2));
  return entries.slice(0, most).filter(({ share }) => share >= LEAST_SHARE * entries[0].share);
}

/** Tempers the values of each candidate in place, fits all exponents together, and drops the weakest members in rounds. */
export function weigh(candidates: readonly Candidate[], tables: readonly Float64Array[], truth: Truth): Weighing {
  const anchor = commonExponent(tables, truth);
  // Each fit starts where the one before it ended.
  let tableExponents: readonly number[] = tables.map(() => anchor);
  const refit = (entries: readonly Entry[]): { entries: Entry[]; tables: readonly number[]; loss: number } => {
    const terms: Term[] = [
      ...entries.map(({ candidate: { values }, share }) => ({
        values,
        start: share,
        anchor: 1 / entries.length,
        stiffness: MEMBER_STIFFNESS,
      })),
      ...tables.map((values, at) => ({ values, start: tableExponents[at], anchor, stiffness: TABLE_STIFFNESS })),
    ];
    const { exponents, loss } = fitExponents(terms, truth, entries.length > MAX_MEMBERS ? ROUGH_STEPS : undefined);
    tableExponents = exponents.slice(entries.length);
    const fitted = entries.map((entry, at) => ({ ...entry, share: exponents[at] }));
    return { entries: fitted.sort((a, b) => b.share - a.share), tables: tableExponents, loss };
  };

  let best = refit(candidates.map((candidate) => entryOf(candidate, 1 / candidates.length, truth)));
  while (strongest(best.entries).length < best.entries.length) best = refit(strongest(best.entries));
  // Layouts with classes in parts must earn their place, the weakest first.
  for (const plan of new Set(best.entries.map(({ candidate }) => candidate.plan).reverse())) {
    const rest = best.entries.filter(({ candidate }) => candidate.plan !== plan);
    if (plan.parts < 2 || rest.length === 0) continue;
    const without = refit(rest);
    if (without.loss <= best.loss * (1 + LEAST_SAVING)) best = without;
  }
  const members = best.entries.map(({ candidate, temperature, share }) => ({
    candidate,
    exponent: temperature * share,
  }));
  return { members: members.filter(({ exponent }) => exponent > 0), tables: best.tables };
}
