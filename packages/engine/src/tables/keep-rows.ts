import { randomSource, type Variable } from "@densitas/core";
import type { Rows } from "./read-rows.ts";

/** Holds the rows that stream past: all of them, or beyond a limit a seeded sample in which each is as likely. */
export interface RowKeeper {
  add(rows: Rows): void;
  /** How many rows were added. */
  readonly seen: number;
  /** Whether some were not kept. */
  readonly sampled: boolean;
  /** The rows that were kept. There must be at least one. */
  rows(variables?: readonly Variable[]): Rows;
}

type Cells = Float64Array | Uint32Array;

/** How many rows of this width to keep for diagnostics: at most 100,000, and 16 MB. */
export function diagnosticRows(width: number): number {
  return Math.min(100_000, Math.floor(2_000_000 / width));
}

/** Replaces the pieces by one array of them all, and gives that. */
function joined(pieces: Cells[], size: number): Cells {
  if (pieces.length === 1) return pieces[0];
  const whole = pieces[0] instanceof Uint32Array ? new Uint32Array(size) : new Float64Array(size);
  let start = 0;
  for (const piece of pieces.splice(0)) {
    whole.set(piece, start);
    start += piece.length;
  }
  pieces.push(whole);
  return whole;
}

/** Starts keeping rows, by reservoir sampling with skips (Li's algorithm L) past the limit. */
export function rowKeeper(limit: number, seed?: number): RowKeeper {
  const random = randomSource(seed);
  const pieces: Cells[][] = [];
  let first: Rows | undefined;
  let seen = 0;
  let chance = 1;
  let next = limit - 1;
  const advance = (): void => {
    chance *= (1 - random()) ** (1 / limit);
    next += Math.floor(Math.log(1 - random()) / Math.log1p(-chance)) + 1;
  };
  advance();
  return {
    get seen() {
      return seen;
    },
    get sampled() {
      return seen > limit;
    },
    add(rows) {
      const { columns, weights, upper, lines, size } = rows.sample;
      if (size === 0) return;
      first ??= rows;
      const arrays = [...columns, ...rows.extras, weights, upper, lines].filter((array) => array !== undefined);
      const room = Math.min(size, limit - seen);
      arrays.forEach((array, index) => {
        pieces[index] ??= [];
        // Under a limit, kept cells are overwritten later, so they must be copies.
        if (room > 0) pieces[index].push(limit < Infinity ? array.slice(0, room) : array);
      });
      for (; next < seen + size; advance()) {
        const slot = Math.floor(random() * limit);
        for (let index = 0; index < arrays.length; index++)
          joined(pieces[index], limit)[slot] = arrays[index][next - seen];
      }
      seen += size;
    },
    rows(variables) {
      if (!first) throw new TypeError("no rows were kept");
      const size = Math.min(seen, limit);
      const arrays = pieces.map((each) => joined(each, size));
      const take = <Kind extends Cells | undefined>(like: Kind): Kind => (like && arrays.shift()) as Kind;
      const { sample } = first;
      const [columns, extras] = [sample.columns.map(take), first.extras.map(take)];
      return {
        sample: {
          columns,
          size,
          weights: take(sample.weights),
          upper: take(sample.upper),
          lines: take(sample.lines),
          variables,
        },
        extras,
      };
    },
  };
}
