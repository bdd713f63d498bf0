import type { Random } from "../numeric/random.ts";
import { countAtMost } from "../numeric/totals.ts";
import type { VectorFormula } from "../vector/lanes.ts";
import { drawLanes } from "../vector/random-lanes.ts";
import { type Scratch, withScratch } from "../vector/scratch.ts";
import type { Formulas } from "./definition.ts";

type CountLaw = Pick<Formulas, "cdf" | "quantile">;

/** The share of each tail that the table leaves out. */
const TAIL = 1e-4;
/** A probability this close to a step of the cdf is left to the quantile formula, which knows how to round. */
const MARGIN = 1e-11;

/**
 * The exact quantiles of about this many probabilities, from a table of the cdf. Probabilities are cut into equal slots,
 * and most slots lie between two steps, so that they need no search.
 */
export function countQuantiles(scratch: Scratch, { cdf, quantile }: CountLaw, size: number): VectorFormula {
  const first = size > 4 ? quantile(TAIL) : 0;
  const needed = size > 4 ? quantile(1 - TAIL) - first + 2 : Infinity;
  // A table that would cost more than it saves is left empty.
  const steps = new Float64Array(needed <= 2 * size ? needed : 0).map((_, index) => cdf(first + index - 1));
  /** The quantile of all probabilities from low to high; NaN unless the table shows that they share one. */
  const shared = (low: number, high: number): number => {
    const below = countAtMost(steps, low - MARGIN);
    return below > 0 && high + MARGIN < steps[below] ? first + below - 1 : Number.NaN;
  };
  const slots = 2 ** Math.round(Math.log2(1 + Math.min(size, 4 * Math.sqrt(size))));
  const table = scratch.store(Array.from({ length: slots + 1 }, (_, slot) => shared(slot / slots, (slot + 1) / slots)));
  const ofOne = (p: number): number => {
    const found = shared(p, p);
    return Number.isNaN(found) ? quantile(p) : found;
  };
  return (lanes, p) => {
    const [places, counts] = [lanes.affine(p, slots, 0), lanes.constant(0)];
    scratch.kernels.addEntries(places, lanes.rows, table, slots, 1, places, counts);
    return lanes.repair(counts, p, ofOne);
  };
}

/** Draws by inversion: the quantiles of uniform draws. */
export function countDraws(law: CountLaw, count: number, random: Random): Float64Array {
  return withScratch((scratch) => {
    const invert = countQuantiles(scratch, law, count);
    return drawLanes(count, random, (lanes) => invert(lanes, lanes.uniform()));
  });
}
