// The log-likelihood of the rows themselves.
import { mergeEqualRows } from "../data/equal-rows.ts";
import { filterRows, type Sample } from "../data/sample.ts";
import { type Formulas, logTailOf } from "../families/definition.ts";
import type { Support } from "../families/support.ts";
import { logComplement } from "../numeric/gaps.ts";
import { MANY_POINTS, mapMonotone } from "../numeric/map-monotone.ts";
import { laneSums } from "../vector/lanes.ts";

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

/** Prepares Σ w f(x) for a rising f. Very many values take polynomials through a few of them. */
function risingTotal({ columns: [values], weights, size }: Sample): (f: (x: number) => number) => number {
  if (size < MANY_POINTS) return (f) => total({ columns: [values], weights, size }, f);
  const some = new Float64Array(201).map((_, at) => values[Math.floor((at * size) / 201)]).sort();
  return (f) => laneSums(mapMonotone(f, values, some[1], some[199]), weights, (lanes, x) => [lanes.sum(x)])[0];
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
  // Rows with the same ends, as those of a test stopped at one time have, are joined.
  const rowsOf = (columns: Float64Array[], test: (row: number) => boolean): Sample =>
    mergeEqualRows(filterRows({ columns, weights, size }, test));
  const exact = filterRows({ columns: [lower], weights, size }, (row) => lower[row] === upper[row]);
  const above = risingTotal(rowsOf([lower], (row) => upper[row] === Infinity));
  const below = risingTotal(rowsOf([upper], (row) => lower[row] === -Infinity && upper[row] < Infinity));
  const ends = rowsOf(
    [lower, upper],
    (row) => lower[row] > -Infinity && lower[row] < upper[row] && upper[row] < Infinity,
  );
  const between = { ...ends, upper: ends.columns[1] };
  return (formulas) => {
    const [logCdf, logSurvival] = [logTailOf(formulas, false), logTailOf(formulas, true)];
    const tails = below(logCdf) - above((x) => -logSurvival(x));
    return exactTotal(exact, formulas) + tails + total(between, logIntervalProbability(formulas));
  };
}
