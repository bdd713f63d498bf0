import type { Data } from "../data/convert.ts";
import type { Sample } from "../data/sample.ts";
import { sortedTally, tallyOf } from "../data/tally.ts";
import type { FitOptions } from "../data/training.ts";
import { checkProbability } from "../families/family.ts";
import { sum } from "../numeric/arrays.ts";
import { countAtMost } from "../numeric/totals.ts";
import { oneColumn } from "./rows.ts";

/** The distribution function of the data itself, as its steps in ascending order. */
export interface EmpiricalCdf {
  readonly method: "empirical" | "kaplan-meier" | "turnbull";
  /** Each step lies somewhere from `lower` to `upper`; the data does not say where. Open ends are infinite. */
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  /** P(X ≤ upper) at each step. */
  readonly cumulative: Float64Array;
}

/** Turnbull's iteration stops after about this many row updates. */
const MOST_UPDATES = 3e7;

/** The share of the total that has been reached after each weight. */
export function runningShares(weights: Float64Array): Float64Array {
  const total = sum(weights);
  let below = 0;
  return weights.map((weight) => {
    below += weight;
    return below / total;
  });
}

/** S(t) = Π (1 − events / at risk) over the event times up to t. A row censored at t is still at risk then. */
function kaplanMeier({ columns: [times], weights }: Sample, ends: Float64Array): EmpiricalCdf {
  const leaving = sortedTally(times, weights);
  const events = new Float64Array(leaving.values.length);
  times.forEach((time, row) => {
    if (ends[row] === time) events[countAtMost(leaving.values, time) - 1] += weights?.[row] ?? 1;
  });
  const [lower, cumulative]: number[][] = [[], []];
  let [atRisk, survival] = [leaving.total, 1];
  events.forEach((count, index) => {
    if (count > 0) {
      survival *= Math.max(0, 1 - count / atRisk);
      lower.push(leaving.values[index]);
      cumulative.push(1 - survival);
    }
    atRisk -= leaving.weights[index];
  });
  const upper = [...lower];
  if (events[events.length - 1] < leaving.weights[events.length - 1]) {
    lower.push(leaving.values[events.length - 1]);
    upper.push(Infinity);
    cumulative.push(1);
  }
  return {
    method: "kaplan-meier",
    lower: Float64Array.from(lower),
    upper: Float64Array.from(upper),
    cumulative: Float64Array.from(cumulative),
  };
}

/** The stretches that can hold mass: an exact value, or a row's lower end with an upper end straight after it. */
function innermost(lows: Float64Array, highs: Float64Array): { lower: Float64Array; upper: Float64Array } {
  const exact = new Set(lows.filter((low, row) => low === highs[row]));
  const starts = sortedTally(lows.filter((low, row) => low < highs[row])).values;
  const [lower, upper]: number[][] = [[], []];
  let previous = -Infinity;
  for (const end of sortedTally(highs).values) {
    const upTo = countAtMost(starts, end);
    const start = exact.has(end) ? end : starts[upTo - (starts[upTo - 1] === end ? 2 : 1)];
    if (start >= previous) {
      lower.push(start);
      upper.push(end);
    }
    previous = end;
  }
  return { lower: Float64Array.from(lower), upper: Float64Array.from(upper) };
}

/** Each row, (lower, upper], shares its weight among the stretches inside it by their masses, until those settle. */
function turnbull({ columns: [lows], weights, size }: Sample, highs: Float64Array, tolerance: number): EmpiricalCdf {
  const { lower, upper } = innermost(lows, highs);
  const after = Int32Array.from(highs, (high) => countAtMost(upper, high));
  const first = Int32Array.from(lows, (low, row) => (low === highs[row] ? after[row] - 1 : countAtMost(upper, low)));
  const total = weights ? sum(weights) : size;
  const masses = new Float64Array(upper.length).fill(1 / upper.length);
  const [below, pull] = [new Float64Array(upper.length + 1), new Float64Array(upper.length + 1)];
  for (let updates = 0, moved = 1; moved > tolerance && updates < MOST_UPDATES; updates += size) {
    for (let step = 0; step < masses.length; step++) below[step + 1] = below[step] + masses[step];
    pull.fill(0);
    for (let row = 0; row < size; row++) {
      const share = (weights ? weights[row] : 1) / total / (below[after[row]] - below[first[row]]);
      pull[first[row]] += share;
      pull[after[row]] -= share;
    }
    moved = 0;
    for (let step = 0, factor = 0; step < masses.length; step++) {
      factor += pull[step];
      moved += Math.abs(factor - 1) * masses[step];
      masses[step] *= factor;
    }
  }
  return { method: "turnbull", lower, upper, cumulative: runningShares(masses) };
}

/** Which curve censored rows have. */
export function censoredMethod({ columns: [lower], upper = lower }: Sample): "kaplan-meier" | "turnbull" {
  return lower.every((low, row) => low === upper[row] || upper[row] === Infinity) ? "kaplan-meier" : "turnbull";
}

/** The empirical distribution function of usable rows. */
export function sampleCdf(sample: Sample, tolerance = 1e-9): EmpiricalCdf {
  const { upper } = sample;
  if (!upper) {
    const { values, weights } = tallyOf(sample);
    return { method: "empirical", lower: values, upper: values, cumulative: runningShares(weights) };
  }
  return censoredMethod(sample) === "kaplan-meier" ? kaplanMeier(sample, upper) : turnbull(sample, upper, tolerance);
}

/** The height of the curve at x; inside a step's stretch, the height before the step. */
export function heightAt({ upper, cumulative }: EmpiricalCdf, x: number): number {
  return cumulative[countAtMost(upper, x) - 1] ?? 0;
}

/** The least value at which the curve is known to have reached p. */
export function curveQuantile({ upper, cumulative }: EmpiricalCdf, p: number): number {
  checkProbability(p);
  return upper[Math.min(upper.length - 1, countAtMost(cumulative, p * (1 - 1e-12)))];
}

/** The distribution function of the data itself: Kaplan-Meier's under right censoring, Turnbull's under any other. */
export function empiricalCdf(data: Data, options?: FitOptions): EmpiricalCdf {
  return sampleCdf(oneColumn(data, options));
}

/** For each p, the least value with at least that share of the data at or below it; Infinity where censoring hides it. */
export function empiricalQuantiles(data: Data, shares: readonly number[], options?: FitOptions): number[] {
  const curve = empiricalCdf(data, options);
  return shares.map((p) => curveQuantile(curve, p));
}
