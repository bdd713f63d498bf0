// Many log densities or draws at once, from a family's formulas.
import { pointScorer, type Scorer } from "../density/scorer.ts";
import { draws, type Random } from "../numeric/random.ts";
import { Lanes, type VectorFormula } from "../vector/lanes.ts";
import { drawLanes } from "../vector/random-lanes.ts";
import type { Formulas } from "./definition.ts";
import type { Support } from "./support.ts";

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

/** Writes a function of each count. It remembers those of small counts, since the same few come again and again. */
export function countMapper(f: (x: number) => number): (counts: Float64Array, into: Float64Array) => void {
  let known: Float64Array | undefined;
  return (counts, into) => {
    known ??= new Float64Array(TABLE);
    const table = known;
    for (let row = 0; row < counts.length; row++) {
      const x = counts[row];
      const index = x & (TABLE - 1);
      if (index === x && table[index] === 0) table[index] = f(x);
      into[row] = index === x ? table[index] : f(x);
    }
  };
}

function countScorer(logDensity: (x: number) => number): Scorer {
  const map = countMapper(logDensity);
  return (scratch) => (input, rows, output) => map(scratch.view(input, rows), scratch.view(output, rows));
}

/** The quickest scorer that the formulas allow. */
export function scorerOf({ scorer, vector, logDensity }: Formulas, discrete: boolean): Scorer {
  if (scorer) return scorer;
  if (vector) return vectorScorer(vector, logDensity);
  return discrete ? countScorer(logDensity) : pointScorer(1, (point) => logDensity(point[0]));
}

/** Inverts a table of the cdf, which grows as it is needed. A guide says where each search begins. */
function invertByTable(uniforms: Float64Array, { logDensity, quantile }: Formulas): void {
  const cumulative = [Math.exp(logDensity(0))];
  const guide = new Uint16Array(256);
  for (let row = 0; row < uniforms.length; row++) {
    const u = uniforms[row];
    const slot = (u * 256) | 0;
    let count = guide[slot];
    while (cumulative[count] <= u && count < 4 * TABLE) {
      if (cumulative[count++] <= slot / 256) guide[slot] = count;
      if (count === cumulative.length) cumulative.push(cumulative[count - 1] + Math.exp(logDensity(count)));
    }
    uniforms[row] = count < 4 * TABLE ? count : quantile(u);
  }
}

/** Moves each draw that was rounded onto an open end of the support just inside it. */
function keepInside(values: Float64Array, { low, high }: Support): void {
  for (let row = 0; row < values.length; row++) {
    if (values[row] === low) values[row] = low + Number.MIN_VALUE;
    else if (values[row] === high) values[row] = Math.min(high * (1 - Number.EPSILON / 2), Number.MAX_VALUE);
  }
}

/** Draws in the quickest way that the formulas allow. */
export function drawsOf(formulas: Formulas, support: Support, count: number, random: Random): Float64Array {
  const { sampler, quantile, mean, variance } = formulas;
  const byTable = support.whole && mean + 4 * Math.sqrt(variance) < TABLE && !formulas.draws;
  if (sampler && !byTable) return draws(count, sampler(random));
  const values = drawLanes(count, random, formulas.draws ?? ((lanes) => lanes.uniform()));
  if (byTable) invertByTable(values, formulas);
  else if (!formulas.draws) return values.map((u) => quantile(u));
  if (support.open) keepInside(values, support);
  return values;
}
