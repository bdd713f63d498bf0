// Fits the exponents v of P(class | x) ∝ prior × exp(Σ v × term) to held-out rows. The log-loss is convex in v.
import type { Matrix } from "../numeric/matrix.ts";
import { accumulateMoments } from "../summaries/moments.ts";
import { BLOCK_ROWS, STRIDE, withScratch } from "../vector/scratch.ts";

/** The classes of the held-out rows. */
export interface Truth {
  readonly codes: Uint16Array;
  readonly weights: Float64Array;
  readonly logPriors: readonly number[];
}

/** A log density to be tempered, and what is believed of its exponent. */
export interface Term {
  /** Row by row, the value for each class less that for the true one. */
  readonly values: Float64Array;
  readonly start: number;
  readonly most: number;
  /** The penalty is stiffness × (exponent − anchor)². */
  readonly anchor: number;
  readonly stiffness: number;
}

/** The exponents, and the summed log-loss that they give, without the penalty. */
export interface Exponents {
  readonly exponents: readonly number[];
  readonly loss: number;
}

const MAX_STEPS = 30;
/** Rows × classes that suffice for a first, rough exponent. */
const TEMPERING_CELLS = 20_000;
/** A class less probable than this is left out of the derivatives. */
const NEGLIGIBLE = 1e-5;

/** The summed log-loss. Writes the posteriors, row by row. */
function lossAt(terms: readonly Term[], exponents: readonly number[], truth: Truth, posteriors: Float64Array): number {
  const { codes, weights, logPriors } = truth;
  const count = logPriors.length;
  posteriors.fill(0);
  terms.forEach(({ values }, index) => {
    const exponent = exponents[index];
    if (exponent > 0) for (let at = 0; at < values.length; at++) posteriors[at] += exponent * values[at];
  });
  let loss = 0;
  for (let row = 0, first = 0; row < codes.length; row++, first += count) {
    let [peak, total] = [-Infinity, 0];
    for (let at = 0; at < count; at++) peak = Math.max(peak, posteriors[first + at] + logPriors[at]);
    for (let at = 0; at < count; at++) {
      const log = posteriors[first + at] + logPriors[at] - peak;
      posteriors[first + at] = log > -20 ? Math.exp(log) : 0;
      total += posteriors[first + at];
    }
    for (let at = 0; at < count; at++) posteriors[first + at] /= total;
    loss += weights[row] * (peak + Math.log(total) - logPriors[codes[row]]);
  }
  return loss;
}

/** The gradient is the sum over rows of the terms' posterior mean, and the Hessian that of their covariance. */
function derivatives(terms: readonly Term[], truth: Truth, posteriors: Float64Array): [Float64Array, Matrix] {
  const { codes, weights, logPriors } = truth;
  const [size, count] = [terms.length, logPriors.length];
  const [gradient, means] = [new Float64Array(size), new Float64Array(size)];
  const likely = new Uint32Array(count);
  return withScratch((scratch) => {
    // Each likely class of each row is a point, centred on the row's mean; the Hessian is their scatter.
    const moments = accumulateMoments(scratch, size);
    const block = scratch.block(size + 1);
    let filled = 0;
    for (let row = 0; row < codes.length; row++) {
      let points = 0;
      for (let at = row * count; at < (row + 1) * count; at++) if (posteriors[at] > NEGLIGIBLE) likely[points++] = at;
      if (points === 1 && likely[0] === row * count + codes[row]) continue;
      let { numbers } = scratch;
      for (let i = 0; i < size; i++) {
        const { values } = terms[i];
        let mean = 0;
        for (let point = 0; point < points; point++) mean += posteriors[likely[point]] * values[likely[point]];
        gradient[i] += weights[row] * mean;
        means[i] = mean;
      }
      for (let point = 0; point < points; point++) {
        let cell = block / 8 + filled;
        for (let i = 0; i < size; i++, cell += STRIDE / 8) numbers[cell] = terms[i].values[likely[point]] - means[i];
        numbers[cell] = weights[row] * posteriors[likely[point]];
        if (++filled < BLOCK_ROWS) continue;
        moments.add(block, filled, block + size * STRIDE);
        ({ numbers } = scratch);
        filled = 0;
      }
    }
    if (filled > 0) moments.add(block, filled, block + size * STRIDE);
    return [gradient, moments.result().scatter];
  });
}

/** The move within the bounds that minimises the quadratic model, found one exponent at a time. */
function newtonMove(
  terms: readonly Term[],
  from: readonly number[],
  gradient: Float64Array,
  hessian: Matrix,
): Float64Array {
  const move = new Float64Array(terms.length);
  const slopes = gradient.slice();
  for (let sweep = 0, change = 1; sweep < 200 && change > 1e-5; sweep++) {
    change = 0;
    terms.forEach(({ most, anchor, stiffness }, i) => {
      const slope = slopes[i] + 2 * stiffness * (from[i] + move[i] - anchor);
      const wanted = move[i] - slope / (Math.max(0, hessian[i][i]) + 2 * stiffness);
      const allowed = Math.max(-from[i], Math.min(most - from[i], wanted));
      const step = allowed - move[i];
      if (step !== 0) for (let j = 0; j < slopes.length; j++) slopes[j] += step * hessian[i][j];
      change = Math.max(change, Math.abs(step));
      move[i] = allowed;
    });
  }
  return move;
}

/** Minimises the penalised log-loss by Newton steps, each halved until it gains. */
export function fitExponents(terms: readonly Term[], truth: Truth): Exponents {
  const posteriors = new Float64Array(truth.codes.length * truth.logPriors.length);
  const evaluate = (exponents: readonly number[]): Exponents & { penalized: number } => {
    const loss = lossAt(terms, exponents, truth, posteriors);
    const penalties = terms.map(({ anchor, stiffness }, at) => stiffness * (exponents[at] - anchor) ** 2);
    return { exponents, loss, penalized: penalties.reduce((a, b) => a + b, loss) };
  };
  let best = evaluate(terms.map(({ start }) => start));
  for (let step = 0; step < MAX_STEPS; step++) {
    const { exponents, penalized } = best;
    const move = newtonMove(terms, exponents, ...derivatives(terms, truth, posteriors));
    if (move.every((length, at) => Math.abs(length) <= 1e-3 * exponents[at])) break;
    for (let share = 1; share > 1e-3 && best.exponents === exponents; share /= 2) {
      const tried = evaluate(exponents.map((exponent, at) => Math.max(0, exponent + share * move[at])));
      if (tried.penalized < penalized) best = tried;
    }
    if (penalized - best.penalized <= 1e-3 * penalized) break;
  }
  return best;
}

/** Every so many rows, weighted to stand for all. */
function thinned(values: Float64Array, truth: Truth): [Float64Array, Truth] {
  const step = Math.ceil(values.length / TEMPERING_CELLS);
  if (step <= 1) return [values, truth];
  const count = truth.logPriors.length;
  const codes = truth.codes.filter((_, row) => row % step === 0);
  const weights = Float64Array.from(codes, (_, at) => step * truth.weights[at * step]);
  const kept = new Float64Array(codes.length * count);
  for (let at = 0; at < codes.length; at++)
    kept.set(values.subarray(at * step * count, (at * step + 1) * count), at * count);
  return [kept, { ...truth, codes, weights }];
}

/** The best exponent of at most 1 for a term alone. With no rows to judge by it is 1. */
export function temper(all: Float64Array, given: Truth): number {
  const [values, truth] = thinned(all, given);
  // The search starts below the answer, where the loss is curved; far above, it is nearly a straight line.
  let worst = 0;
  for (let at = 0; at < values.length; at++) if (values[at] > worst) worst = values[at];
  const term = { values, start: Math.min(0.3, 20 / worst), most: 1, anchor: 1, stiffness: 0.01 };
  return fitExponents([term], truth).exponents[0];
}
