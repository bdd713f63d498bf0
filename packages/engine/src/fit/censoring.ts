import { DensitasError, type Note, type Sample } from "@densitas/core";
import { errorAt, quoted, toColumn } from "@densitas/core/internal";
import type { Job, Table } from "@densitas/schemas";
import { growingCoder } from "../tables/categories.ts";
import { numberSource, type Rows, type Source } from "../tables/read-rows.ts";

/** The column that says which values are censored, and how to read the two ends of each value from it. */
export interface Censoring {
  readonly source: Source;
  ends(rows: Rows): { values: Sample; upper: Float64Array };
}

function flagOf(text: string): boolean | undefined {
  if (/^(\+?1([.,]0*)?|true|t|yes|y)$/i.test(text)) return true;
  return /^(0([.,]0*)?|false|f|no|n)$/i.test(text) ? false : undefined;
}

/** The censoring that a job asks for, if any. */
export function censoringOf(table: Table, { censored, event, upper }: Job<"fit">): Censoring | undefined {
  const named = [censored, event, upper].filter((name) => name !== undefined);
  if (named.length > 1) throw new DensitasError("invalid-option", "give only one of --censored, --event and --upper");
  if (named.length === 0) return undefined;
  const source = numberSource(table, named[0]);
  if (upper !== undefined) return { source, ends: ({ sample, extras }) => ({ values: sample, upper: extras[0] }) };

  const coder = growingCoder(source.name);
  return {
    source: { ...source, coder },
    ends({ sample, extras: [codes] }) {
      const flags = coder.categories.map(flagOf);
      const row = codes.findIndex((code) => code >= 0 && flags[code] === undefined);
      if (row >= 0) {
        const message = `${quoted(coder.categories[codes[row]])} is none of 1, 0, true, false, yes and no`;
        throw errorAt({ ...sample, variables: [source] }, row, 0, "not-a-number", message);
      }
      // A row without its flag is a row without a value.
      const values = sample.columns[0].map((value, at) => (codes[at] >= 0 ? value : Number.NaN));
      const open = censored !== undefined;
      return {
        values: { ...sample, columns: [values, ...sample.columns.slice(1)] },
        upper: toColumn(values.map((value, at) => (flags[codes[at]] === open ? Infinity : value))),
      };
    },
  };
}

/** Says how to use a column whose name suggests censoring, since a fit that ignores it makes lifetimes look short. */
export function unusedCensoringNotes(table: Table, used: readonly (number | undefined)[]): Note[] {
  return table.columns.flatMap(({ name }, index) => {
    const censored = /^((is|right)[-_. ]?)?(cens|censor|censored|suspended)$/i.test(name);
    if (used.includes(index) || !(censored || /^(event|failed|died)$/i.test(name))) return [];
    const [meaning, flag] = censored ? ["had not yet ended", "censored"] : ["had ended", "event"];
    const message = `If column ${quoted(name)} says which lifetimes ${meaning}, name it with --${flag}; without it every value counts as exact.`;
    return [{ code: "unused-censoring", message }];
  });
}
