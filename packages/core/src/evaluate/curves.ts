import type { Evaluation, Label } from "@densitas/schemas";
import { mostProbable } from "../classify/classifier.ts";
import { rowsWhere } from "../data/sample.ts";
import { sortedTally } from "../data/tally.ts";
import { gather, range, sum } from "../numeric/arrays.ts";

/** Posteriors beside the true classes. */
export interface Predictions {
  readonly posteriors: readonly Float64Array[];
  /** The index of each row's class; −1 for a class that the model lacks. */
  readonly truth: ArrayLike<number>;
  readonly weights?: Float64Array;
}

/** A curve keeps a point for each step of this share of its length. */
const RESOLUTION = 1 / 200;

/** For each distinct score, from the highest down: the weight of hits and of misses at or above it. */
interface Steps {
  readonly scores: number[];
  readonly hits: number[];
  readonly misses: number[];
}

/** Lowers a threshold through every distinct score. */
function sweep(scores: Float64Array, isHit: (row: number) => boolean, weights?: Float64Array): Steps {
  const [hit, miss] = [true, false].map((wanted) => {
    const rows = rowsWhere(scores.length, (row) => isHit(row) === wanted);
    return sortedTally(gather(scores, rows), weights && gather(weights, rows));
  });
  const steps: Steps = { scores: [], hits: [], misses: [] };
  let [hits, misses] = [0, 0];
  // No score is negative, so −1 stands for a list that has run out.
  for (let i = hit.values.length - 1, j = miss.values.length - 1; i >= 0 || j >= 0; ) {
    const score = Math.max(i < 0 ? -1 : hit.values[i], j < 0 ? -1 : miss.values[j]);
    if (i >= 0 && !(hit.values[i] < score)) hits += hit.weights[i--];
    if (j >= 0 && !(miss.values[j] < score)) misses += miss.weights[j--];
    if (hits + misses === 0) continue;
    steps.scores.push(score);
    steps.hits.push(hits);
    steps.misses.push(misses);
  }
  return steps;
}

/** The indices of the points to keep: not those whose neighbours on both sides lie in the same stretch of the curve. */
function pointsToDraw(count: number, position: (index: number) => number): number[] {
  const stretches = range(count).map((index) => Math.floor(position(index) / RESOLUTION));
  return range(count).filter(
    (index) => index === 0 || index === count - 1 || stretches[index - 1] !== stretches[index + 1],
  );
}

/** The odds of a class against the rest, which still order rows whose posteriors round to 1. */
function odds(posteriors: readonly Float64Array[], index: number): Float64Array {
  const result = posteriors[index].slice();
  for (let row = 0; row < result.length; row++) {
    const p = result[row];
    // Near 1, the sum of the others has digits that 1 − p has lost.
    let rest = 0;
    if (p < 0.5) rest = 1 - p;
    else for (let other = 0; other < posteriors.length; other++) if (other !== index) rest += posteriors[other][row];
    result[row] = p / rest;
  }
  return result;
}

function rocCurves({ posteriors, truth, weights }: Predictions, classes: readonly Label[]): Evaluation["roc"] {
  return classes.flatMap((label, index) => {
    const { hits, misses } = sweep(odds(posteriors, index), (row) => truth[row] === index, weights);
    const [positives, negatives] = [hits.at(-1), misses.at(-1)];
    if (!positives || !negatives) return [];
    hits.unshift(0);
    misses.unshift(0);
    let area = 0;
    for (let at = 1; at < hits.length; at++) area += ((misses[at] - misses[at - 1]) * (hits[at] + hits[at - 1])) / 2;
    const shown = pointsToDraw(hits.length, (at) => (hits[at] / positives + misses[at] / negatives) / 2);
    return {
      label: String(label),
      area: area / positives / negatives,
      falsePositiveRates: shown.map((at) => misses[at] / negatives),
      truePositiveRates: shown.map((at) => hits[at] / positives),
    };
  });
}

function rejectionCurve({ posteriors, truth, weights }: Predictions): Evaluation["rejection"] {
  const best = mostProbable(posteriors);
  const confidence = posteriors[0].map((_, row) => posteriors[best[row]][row]);
  const { scores, hits, misses } = sweep(confidence, (row) => best[row] === truth[row], weights);
  const kept = (at: number): number => hits[at] + misses[at];
  const total = kept(scores.length - 1);
  return pointsToDraw(scores.length, (at) => kept(at) / total)
    .reverse()
    .map((at) => ({ threshold: scores[at], rejected: 1 - kept(at) / total, error: misses[at] / kept(at) }));
}

/** The measures that need the rows in order: ROC curves with their areas, and error against reject rate. */
export function curves(
  predictions: Predictions,
  classes: readonly Label[],
): Pick<Evaluation, "roc" | "auc" | "rejection"> {
  const roc = rocCurves(predictions, classes);
  const auc = roc.length > 0 ? sum(roc.map(({ area }) => area)) / roc.length : null;
  return { roc, auc, rejection: rejectionCurve(predictions) };
}
