import { rowsWhere, type Sample, selectRows } from "../data/sample.ts";
import { gather, range, sum } from "../numeric/arrays.ts";
import type { Random } from "../numeric/random.ts";
import type { DistinctRows } from "./observations.ts";

/** The rows of each class to fit to, and those held out. */
export interface Fold {
  readonly training: readonly Sample[];
  readonly heldOut: readonly Sample[];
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

function withShares(sample: DistinctRows, shares: Float64Array): Sample {
  const weights = sample.weights.map((weight, row) => weight * shares[row]);
  return selectRows(
    { ...sample, weights },
    rowsWhere(sample.size, (row) => shares[row] > 0),
  );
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
  return range(count)
    .map((fold) => ({
      training: classes.map((own, index) =>
        withShares(
          own,
          dealt[index][fold].map((share) => 1 - share),
        ),
      ),
      heldOut: classes.map((own, index) => withShares(own, dealt[index][fold])),
    }))
    .filter(({ heldOut }) => heldOut.some(({ size }) => size > 0));
}

/** The rows of the classes one after another, with the index of the class of each. */
export function joinClasses(classes: readonly Sample[]): {
  sample: Required<Pick<Sample, "weights" | "rows">> & Sample;
  codes: Uint16Array;
} {
  const size = sum(classes.map((own) => own.size));
  const columns = classes[0].columns.map(() => new Float64Array(size));
  const [weights, rows, codes] = [new Float64Array(size).fill(1), new Uint32Array(size), new Uint16Array(size)];
  let start = 0;
  classes.forEach((own, index) => {
    for (let column = 0; column < columns.length; column++) columns[column].set(own.columns[column], start);
    weights.set(own.weights ?? [], start);
    rows.set(own.rows ?? range(own.size), start);
    codes.fill(index, start, start + own.size);
    start += own.size;
  });
  return { sample: { columns, size, weights, rows, variables: classes[0].variables }, codes };
}
