import { joinSamples } from "../data/join.ts";
import { rowsWhere, selectRows } from "../data/sample.ts";
import { gather, range, sum } from "../numeric/arrays.ts";
import type { Random } from "../numeric/random.ts";
import type { DistinctRows, WeightedRows } from "./observations.ts";

/** Weighted rows that know their index in the data. */
export type FoldRows = WeightedRows & { readonly rows: Uint32Array };

/** The rows of each class to fit to, and those held out. */
export interface Fold {
  readonly training: readonly FoldRows[];
  readonly heldOut: readonly FoldRows[];
}

/** `count` of the indices below `size`, in random order. */
function shuffled(size: number, count: number, random: Random): Uint32Array {
  const order = new Uint32Array(size).map((_, index) => index);
  for (let at = 0; at < count; at++) {
    const other = at + Math.floor(random() * (size - at));
    [order[at], order[other]] = [order[other], order[at]];
  }
  return order.subarray(0, count);
}

/** About `most` rows at random. A rare class keeps more than its share, so that it can still be fitted. */
export function subsample(classes: readonly DistinctRows[], most: number, random: Random): readonly DistinctRows[] {
  const total = sum(classes.map(({ size }) => size));
  if (total <= most) return classes;
  const least = Math.max(5, most / classes.length / 4);
  return classes.map((own) => {
    const count = Math.min(own.size, Math.round(Math.max(least, (own.size * most) / total)));
    const rows = shuffled(own.size, count, random);
    return {
      ...selectRows(own, rows),
      weights: gather(own.weights, rows),
      observations: gather(own.observations, rows),
    };
  });
}

/** Each row with this share of its weight; those with none are left out. */
function withShares(sample: DistinctRows, shares: Float64Array): FoldRows {
  const weights = sample.weights.map((weight, row) => weight * shares[row]);
  const rows = rowsWhere(sample.size, (row) => shares[row] > 0);
  return selectRows({ ...sample, weights }, rows) as FoldRows;
}

/**
 * Deals the observations of each class to `count` folds in turn, in random order. A class of one observation is
 * never held out, so every fold trains on every class. Folds with nothing held out are left out.
 */
export function stratifiedFolds(classes: readonly DistinctRows[], count: number, random: Random): Fold[] {
  let next = 0;
  const dealt = classes.map(({ size, observations }) => {
    const shares = range(count).map(() => new Float64Array(size));
    if (sum(observations) < 2) return shares;
    for (const row of shuffled(size, size, random)) {
      const [each, extra] = [Math.floor(observations[row] / count), observations[row] % count];
      for (let step = 0; step < count; step++) {
        shares[(next + step) % count][row] = (each + (step < extra ? 1 : 0)) / observations[row];
      }
      next = (next + extra) % count;
    }
    return shares;
  });
  const rest = (shares: Float64Array): Float64Array => shares.map((share) => 1 - share);
  return range(count)
    .map((fold) => ({
      training: classes.map((own, index) => withShares(own, rest(dealt[index][fold]))),
      heldOut: classes.map((own, index) => withShares(own, dealt[index][fold])),
    }))
    .filter(({ heldOut }) => heldOut.some(({ size }) => size > 0));
}

/** The rows of one side of a fold, class after class, with the index of the class of each. */
export function joinClasses(classes: readonly FoldRows[]): { sample: FoldRows; codes: Uint16Array } {
  const joined = joinSamples(classes) as WeightedRows;
  const [rows, codes] = [new Uint32Array(joined.size), new Uint16Array(joined.size)];
  let start = 0;
  classes.forEach((own, index) => {
    rows.set(own.rows, start);
    codes.fill(index, start, start + own.size);
    start += own.size;
  });
  return { sample: { ...joined, rows }, codes };
}
