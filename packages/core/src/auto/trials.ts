// The folds on which candidates are judged.
import { type Sample, selectRows } from "../data/sample.ts";
import { joinClasses, stratifiedFolds } from "../evaluate/folds.ts";
import type { DistinctRows } from "../evaluate/observations.ts";
import { range, sum } from "../numeric/arrays.ts";
import type { Random } from "../numeric/random.ts";

/** The most held-out rows, and the most of them × classes. */
const HELD_OUT = { rows: 3000, cells: 60_000 };

/** A fold whose held-out rows are in one sample. */
export interface Trial {
  readonly training: readonly Sample[];
  readonly heldOut: Sample;
  readonly codes: Uint16Array;
  /** Where its rows begin among those of all trials. */
  readonly first: number;
}

/** The classes of the held-out rows. */
export interface Truth {
  readonly codes: Uint16Array;
  readonly weights: Float64Array;
  readonly logPriors: readonly number[];
}

/** The folds, and the truth about all their held-out rows in turn. */
export interface Trials {
  readonly trials: readonly Trial[];
  readonly truth: Truth;
}

/** Weights the held-out rows so that each class has its share of `totals`. */
function truthOf(codes: readonly number[], weights: readonly number[], totals: readonly number[]): Truth {
  const held = totals.map(() => 0);
  for (const [row, code] of codes.entries()) held[code] += weights[row];
  const scale = sum(held) / sum(totals);
  return {
    codes: Uint16Array.from(codes),
    weights: Float64Array.from(codes, (code, row) => (weights[row] * scale * totals[code]) / held[code]),
    logPriors: totals.map(Math.log),
  };
}

/** Cuts folds until enough rows are held out. `totals` are the weights of the classes in the whole table. */
export function trialsOf(classes: readonly DistinctRows[], totals: readonly number[], random: Random): Trials {
  const foldCount = sum(classes.map(({ size }) => size)) < 200 ? 5 : 4;
  const most = Math.min(HELD_OUT.rows, Math.ceil(HELD_OUT.cells / classes.length));
  const trials: Trial[] = [];
  const [codes, weights]: number[][] = [[], []];
  for (const { training, heldOut } of stratifiedFolds(classes, foldCount, random)) {
    if (codes.length >= most) break;
    const joined = joinClasses(heldOut);
    const step = Math.max(1, joined.sample.size / most);
    const rows = Uint32Array.from(range(Math.floor(joined.sample.size / step)), (at) => at * step);
    const own = Uint16Array.from(rows, (row) => joined.codes[row]);
    trials.push({ training, heldOut: selectRows(joined.sample, rows), codes: own, first: codes.length });
    for (const row of rows) {
      codes.push(joined.codes[row]);
      weights.push(joined.sample.weights[row]);
    }
  }
  return { trials, truth: truthOf(codes, weights, totals) };
}
