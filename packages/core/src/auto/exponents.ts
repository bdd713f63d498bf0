// Fits the exponents v of P(class | x) ∝ prior × exp(Σ v × term) to held-out rows. The log-loss is convex in v.
import type { Matrix } from "../numeric/matrix.ts";
import { accumulateMoments } from "../summaries/moments.ts";
import { BLOCK_ROWS, STRIDE, withScratch } from "../vector/scratch.ts";
import type { Truth } from "./trials.ts";

/** A log density to be tempered, and what is believed of its exponent. */
export interface Term {
  /** Row by row, the value for each class less that for the true one. */
  readonly values: Float64Array;
  readonly start: number;
  /** The penalty is stiffness × (exponent − anchor)². */
  readonly anchor: number;
  readonly stiffness: number;
}

/** The exponents, and the summed log-loss that they give, without the penalty. */
interface Exponents {
  readonly exponents: readonly number[];
  readonly loss: number;
}

const MAX_EXPONENT = 2;
/** A class less probable than this is left out of the derivatives. */
const NEGLIGIBLE = 1e-4;

/** The summed log-loss. Writes the posteriors, row by row. */
function lossAt(terms: readonly Term[], exponents: readonly number[], truth: Truth, posteriors: Float64Array): number {
  const { codes, weights, logPriors } = truth;
  const count = logPriors.length;
  posteriors.fill(0);
  for (let index = 0; index < terms.length; index++) {
    const { values } = terms[index];
    const exponent = exponents[index];
    if (exponent > 0) for (let at = 0; at < values.length; at++) posteriors[at] += exponent * values[at];
  }
  let loss = 0;
  for (let row = 0, first = 0; row < codes.length; row++, first += count) {
    let peak = -Infinity;
    let total = 0;
    for (let at = 0; at < count; at++) peak = Math.max(peak, posteriors[first + at] + logPriors[at]);
    for (let at = 0; at < count; at++) {
      const log = posteriors[first + at] + logPriors[at] - peak;
      posteriors[first + at] = log > -15 ? Math.exp(log) : 0;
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
  const gradient = new Float64Array(size);
  const cells = new Int32Array(BLOCK_ROWS);
  return withScratch((scratch) => {
    // Each likely class of each doubted row is a point, centred on its row's mean; the Hessian is their scatter.
    const moments = accumulateMoments(scratch, size);
    const block = scratch.block(size + 1);
    const ends: number[] = [];
    let filled = 0;
    const flush = (): void => {
      const { numbers } = scratch;
      const shares = (block + size * STRIDE) / 8;
      for (let term = 0; term < size; term++) {
        const { values } = terms[term];
        const column = (block + term * STRIDE) / 8;
        for (let index = 0, start = 0; index < ends.length; start = ends[index++]) {
          let mean = 0;
          for (let at = start; at < ends[index]; at++) mean += posteriors[cells[at]] * values[cells[at]];
          for (let at = start; at < ends[index]; at++) {
            numbers[column + at] = values[cells[at]] - mean;
            gradient[term] += numbers[shares + at] * values[cells[at]];
          }
        }
      }
      if (filled > 0) moments.add(block, filled, 8 * shares);
      [filled, ends.length] = [0, 0];
    };
    // No row may have more likely classes than a block holds.
    const least = count > BLOCK_ROWS ? 1 / BLOCK_ROWS : NEGLIGIBLE;
    for (let row = 0; row < codes.length; row++) {
      if (posteriors[row * count + codes[row]] > 1 - NEGLIGIBLE) continue;
      if (filled + count > BLOCK_ROWS) flush();
      for (let at = row * count; at < (row + 1) * count; at++) {
        if (posteriors[at] <= least) continue;
        scratch.numbers[(block + size * STRIDE) / 8 + filled] = weights[row] * posteriors[at];
        cells[filled++] = at;
      }
      ends.push(filled);
    }
    flush();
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
  for (let sweep = 0, change = 1; sweep < 50 && change > 1e-4; sweep++) {
    change = 0;
    for (let i = 0; i < terms.length; i++) {
      const { anchor, stiffness } = terms[i];
      const cells = hessian[i];
      const slope = slopes[i] + 2 * stiffness * (from[i] + move[i] - anchor);
      const wanted = move[i] - slope / (cells[i] + 2 * stiffness);
      const step = Math.max(-from[i], Math.min(MAX_EXPONENT - from[i], wanted)) - move[i];
      if (step !== 0) for (let j = 0; j < slopes.length; j++) slopes[j] += step * cells[j];
      change = Math.max(change, Math.abs(step));
      move[i] += step;
    }
  }
  return move;
}

/** Minimises the penalised log-loss by Newton steps, each halved until it gains. */
export function fitExponents(terms: readonly Term[], truth: Truth, steps = 20): Exponents {
  const posteriors = new Float64Array(truth.codes.length * truth.logPriors.length);
  const evaluate = (exponents: readonly number[]): Exponents & { penalized: number } => {
    const loss = lossAt(terms, exponents, truth, posteriors);
    const penalties = terms.map(({ anchor, stiffness }, at) => stiffness * (exponents[at] - anchor) ** 2);
    return { exponents, loss, penalized: penalties.reduce((a, b) => a + b, loss) };
  };
  let best = evaluate(terms.map(({ start }) => start));
  for (let step = 0; step < steps; step++) {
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
