// Many log densities or draws at once, from a family's formulas.
import { pointScorer, type Scorer } from "../density/scorer.ts";
import type { Random } from "../numeric/random.ts";
import { Lanes, type VectorFormula } from "../vector/lanes.ts";
import type { Formulas } from "./definition.ts";

/** Counts below this are looked up in a table. */
const TABLE = 1024;

function vectorScorer(vector: VectorFormula, logDensity: (x: number) => number): Scorer {
  return (scratch) => {
    const lanes = new Lanes(scratch);
    return (input, rows, output) => {
      lanes.begin(rows);
      lanes.affine(vector(lanes, input), 1, 0, output);
      if (scratch.kernels.allFinite(output, 1, rows)) return;
      const { numbers } = scratch;
      for (let row = 0; row < rows; row++) {
        if (!Number.isFinite(numbers[output / 8 + row]))
          numbers[output / 8 + row] = logDensity(numbers[input / 8 + row]);
      }
    };
  };
}

/** Remembers the log probability of each small count, since the same few come again and again. */
function countScorer(logDensity: (x: number) => number): Scorer {
  let known: Float64Array | undefined;
  return (scratch) => (input, rows, output) => {
    known ??= new Float64Array(TABLE);
    const [{ numbers }, table] = [scratch, known];
    for (let from = input / 8, to = output / 8, end = from + rows; from < end; from++, to++) {
      const x = numbers[from];
      const index = x & (TABLE - 1);
      if (index === x && table[index] === 0) table[index] = logDensity(x);
      numbers[to] = index === x ? table[index] : logDensity(x);
    }
  };
}

/** The quickest scorer that the formulas allow. */
export function scorerOf({ scorer, vector, logDensity }: Formulas, discrete: boolean): Scorer {
  if (scorer) return scorer;
  if (vector) return vectorScorer(vector, logDensity);
  return discrete ? countScorer(logDensity) : pointScorer(1, (point) => logDensity(point[0]));
}

/** Inverts a table of the cdf, which grows as it is needed. A guide says where each search begins. */
function countSampler({ logDensity, quantile }: Formulas, random: Random): () => number {
  const cumulative = [Math.exp(logDensity(0))];
  const guide = new Int32Array(256);
  return () => {
    const u = random();
    const slot = Math.floor(u * 256);
    let count = guide[slot];
    while (cumulative[count] <= u) {
      if (cumulative[count] <= slot / 256) guide[slot] = count + 1;
      if (++count === 4 * TABLE) return quantile(u);
      if (count === cumulative.length) cumulative.push(cumulative[count - 1] + Math.exp(logDensity(count)));
    }
    return count;
  };
}

/** The quickest way to draw that the formulas allow. */
export function samplerOf(formulas: Formulas, discrete: boolean, random: Random): () => number {
  const { sampler, quantile, mean, variance } = formulas;
  if (discrete && mean + 4 * Math.sqrt(variance) < TABLE) return countSampler(formulas, random);
  return sampler?.(random) ?? (() => quantile(random() || 0.5));
}
