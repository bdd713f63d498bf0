// Which candidates stay, and with what exponents.
import { fitExponents, type Term, type Truth } from "./exponents.ts";
import type { Candidate } from "./held-out.ts";
import { temper } from "./temper.ts";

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

/** Tempers the values of each candidate in place, fits all exponents together, and drops the weakest members in rounds. */
export function weigh(candidates: readonly Candidate[], tables: readonly Float64Array[], truth: Truth): Weighing {
  const anchor =
    tables.length > 0
      ? temper(
          tables.reduce((a, b) => a.map((value, at) => value + b[at])),
          truth,
        )
      : 0;
  let tableExponents: readonly number[] = tables.map(() => anchor);
  const refit = (entries: readonly Entry[]): { entries: Entry[]; tables: readonly number[]; loss: number } => {
    const terms: Term[] = [
      ...entries.map(({ candidate: { values }, share }) => ({
        values,
        start: share,
        anchor: 1 / entries.length,
        stiffness: MEMBER_STIFFNESS,
      })),
      ...tables.map((values, at) => ({
        values,
        start: tableExponents[at],
        anchor,
        stiffness: TABLE_STIFFNESS,
      })),
    ];
    const { exponents, loss } = fitExponents(terms, truth, entries.length > MAX_MEMBERS ? ROUGH_STEPS : undefined);
    tableExponents = exponents.slice(entries.length);
    const fitted = entries.map((entry, at) => ({ ...entry, share: exponents[at] }));
    return { entries: fitted.sort((a, b) => b.share - a.share), tables: tableExponents, loss };
  };

  let best = refit(
    candidates.map((candidate) => {
      const { values } = candidate;
      const temperature = temper(values, truth);
      for (let at = 0; at < values.length; at++) values[at] *= temperature;
      return { candidate, temperature, share: 1 / candidates.length };
    }),
  );
  for (;;) {
    const { entries } = best;
    const most = Math.max(MAX_MEMBERS, Math.floor(0.5 * entries.length));
    const kept = entries.filter(({ share }, at) => at < most && share >= LEAST_SHARE * entries[0].share);
    if (kept.length === entries.length) break;
    best = refit(kept);
  }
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
