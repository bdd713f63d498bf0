// The log-likelihood of the rows themselves.
import { filterRows, type Sample } from "../data/sample.ts";
import { type Formulas, logTailOf } from "../families/definition.ts";
import type { Support } from "../families/support.ts";
import { logComplement } from "../numeric/gaps.ts";
import { laneSums } from "../vector/lanes.ts";

/** Joins censored rows that have the same ends, as those of a test stopped at one time do. Gives up if few repeat. */
function collapsed(sample: Sample): Sample {
  const {
    columns: [lower],
    upper = lower,
    weights,
  } = sample;
  const seen = new Map<number, Map<number, number>>();
  const [froms, tos, totals]: number[][] = [[], [], []];
  for (let row = 0; row < sample.size; row++) {
    if (totals.length > 2000 + row / 2) return sample;
    let ends = seen.get(lower[row]);
    if (!ends) {
      ends = new Map();
      seen.set(lower[row], ends);
    }
    let index = ends.get(upper[row]);
    if (index === undefined) {
      index = totals.push(0) - 1;
      froms.push(lower[row]);
      tos.push(upper[row]);
      ends.set(upper[row], index);
    }
    totals[index] += weights ? weights[row] : 1;
  }
  return {
    columns: [new Float64Array(froms)],
    upper: new Float64Array(tos),
    weights: new Float64Array(totals),
    size: totals.length,
  };
}

/** Σ w term(lower, upper). Rows are added in runs, so that rounding does not grow with their number. */
function total(
  { columns: [lower], upper = lower, weights }: Sample,
  term: (from: number, to: number) => number,
): number {
  let sum = 0;
  for (let start = 0; start < lower.length; start += 256) {
    let run = 0;
    for (let row = start, end = Math.min(start + 256, lower.length); row < end; row++) {
      run += (weights ? weights[row] : 1) * term(lower[row], upper[row]);
    }
    sum += run;
  }
  return sum;
}

function exactTotal(sample: Sample, { vector, logDensity }: Formulas): number {
  if (!vector || sample.size < 16) return total(sample, logDensity);
  const [sum] = laneSums(sample.columns[0], sample.weights, (lanes, x) => [lanes.sum(vector(lanes, x))]);
  return Number.isFinite(sum) ? sum : total(sample, logDensity);
}

/** (from, to) ↦ log P(from < X ≤ to), accurate in both tails and for the narrowest interval. */
export function logIntervalProbability(formulas: Formulas): (from: number, to: number) => number {
  const [logCdf, logSurvival, { logDensity }] = [logTailOf(formulas, false), logTailOf(formulas, true), formulas];
  return (from, to) => {
    if (to === Infinity) return logSurvival(from);
    if (from === -Infinity) return logCdf(to);
    const below = logCdf(from);
    const [outer, inner] = below < -Math.LN2 ? [logCdf(to), below] : [logSurvival(from), logSurvival(to)];
    if (outer === -Infinity) return outer;
    if (outer - inner > 1e-3) return outer + logComplement(inner - outer);
    // The tails would cancel, and the density hardly changes: Gauss's rule of two points.
    const [middle, reach] = [from / 2 + to / 2, (to - from) / Math.sqrt(12)];
    const [left, right] = [logDensity(middle - reach), logDensity(middle + reach)];
    if (!(Math.abs(left - right) < 1e-2)) return outer + logComplement(inner - outer);
    return Math.log(to - from) + left + Math.log1p(Math.expm1(right - left) / 2);
  };
}

/** The rows that say anything: a censored one that spans the whole support does not. */
export function informative(sample: Sample, { low, high }: Support): Sample {
  const {
    columns: [lower],
    upper,
  } = sample;
  return upper ? filterRows(sample, (row) => lower[row] > low || upper[row] < high) : sample;
}

/** Prepares the rows, and gives their log-likelihood under any formulas. */
export function rowLikelihood(sample: Sample): (formulas: Formulas) => number {
  const {
    columns: [lower],
    upper,
    weights,
    size,
  } = sample;
  if (!upper) return (formulas) => exactTotal(sample, formulas);
  const bare = { columns: [lower], upper, weights, size };
  const exact = filterRows(bare, (row) => lower[row] === upper[row]);
  const censored = collapsed(filterRows(bare, (row) => lower[row] !== upper[row]));
  return (formulas) => exactTotal(exact, formulas) + total(censored, logIntervalProbability(formulas));
}
