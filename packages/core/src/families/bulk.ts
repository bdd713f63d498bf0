// Many log densities or draws at once, from a family's formulas.
import { pointScorer, type Scorer } from "../density/scorer.ts";
import { draws, type Random } from "../numeric/random.ts";
import { Lanes, type VectorFormula } from "../vector/lanes.ts";
import { drawLanes } from "../vector/random-lanes.ts";
import { remembered } from "../vector/remembered.ts";
import type { Scratch } from "../vector/scratch.ts";
import { countDraws } from "./count-quantiles.ts";
import type { Formulas } from "./definition.ts";
import { innermost, type Support } from "./support.ts";

/** Counts that mostly lie below this are drawn from a table. */
const SMALL_COUNTS = 1024;

function laneScorer(formulaIn: (scratch: Scratch) => VectorFormula): Scorer {
  return (scratch) => {
    const [lanes, formula] = [new Lanes(scratch), formulaIn(scratch)];
    return (input, rows, output) => {
      lanes.begin(rows);
      scratch.copy(formula(lanes, input), rows, output);
    };
  };
}

/** The quickest scorer that the formulas allow. */
export function scorerOf({ scorer, vector, logDensity }: Formulas, discrete: boolean): Scorer {
  if (scorer) return scorer;
  if (vector) return laneScorer(() => (lanes, x) => lanes.repair(vector(lanes, x), x, logDensity));
  if (discrete) return laneScorer((scratch) => remembered(scratch, logDensity));
  return pointScorer(1, (point) => logDensity(point[0]));
}

/** Draws in the quickest way that the formulas allow. */
export function drawsOf(formulas: Formulas, support: Support, count: number, random: Random): Float64Array {
  const { draws: formula, sampler, quantile, mean, variance } = formulas;
  const small = support.whole && mean + 4 * Math.sqrt(variance) < SMALL_COUNTS;
  if (formula && support.open) {
    // A draw that was rounded onto an open end of the support moves just inside it.
    const [least, most] = innermost(support);
    return drawLanes(count, random, (lanes) => lanes.clamp(formula(lanes), least, most));
  }
  if (formula) return drawLanes(count, random, formula);
  if (small) return countDraws(formulas, count, random);
  if (sampler) return draws(count, sampler(random));
  return drawLanes(count, random, (lanes) => lanes.uniform()).map((u) => quantile(u));
}
