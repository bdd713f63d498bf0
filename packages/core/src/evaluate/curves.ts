import type { Evaluation, Label } from "@densitas/schemas";
import { mostProbable } from "../classify/classifier.ts";
import { range, sum } from "../numeric/arrays.ts";

/** Posteriors beside the true classes. */
export interface Predictions {
  readonly posteriors: readonly Float64Array[];
  /** The index of each row's class; −1 for a class that the model lacks. */
  readonly truth: ArrayLike<number>;
  readonly weights?: Float64Array;
}

/** A curve keeps a point for each step of this share of its length. */
const RESOLUTION = 1 / 200;

/** The weight of hits and of misses with a score at or above this one. */
interface Step {
  readonly score: number;
  readonly hits: number;
  readonly misses: number;
}

/** Lowers a threshold through every distinct score. */
function sweep(scores: Float64Array, isHit: (row: number) => boolean, weights?: Float64Array): Step[] {
  const order = range(scores.length).sort((a, b) => scores[b] - scores[a] || 0);
  const steps: Step[] = [];
  let hits = 0;
  let misses = 0;
  order.forEach((row, rank) => {
    if (isHit(row)) hits += weights?.[row] ?? 1;
    else misses += weights?.[row] ?? 1;
    if (scores[order[rank + 1]] !== scores[row] && hits + misses > 0) steps.push({ score: scores[row], hits, misses });
  });
  return steps;
}

/** Drops the points whose neighbours on both sides lie in the same stretch of the curve. */
function thinned(steps: readonly Step[], position: (step: Step) => number): Step[] {
  const stretch = (index: number): number =>
    steps[index] ? Math.floor(position(steps[index]) / RESOLUTION) : Number.NaN;
  return steps.filter((_, index) => stretch(index - 1) !== stretch(index + 1));
}

/** The odds of a class against the rest, which still order rows whose posteriors round to 1. */
function odds(posteriors: readonly Float64Array[], index: number): Float64Array {
  return posteriors[index].map((p, row) => {
    if (p < 0.5) return p / (1 - p);
    let rest = 0;
    for (let other = 0; other < posteriors.length; other++) if (other !== index) rest += posteriors[other][row];
    return p / rest;
  });
}

function rocCurves({ posteriors, truth, weights }: Predictions, classes: readonly Label[]): Evaluation["roc"] {
  return classes.flatMap((label, index) => {
    const steps = [
      { score: Infinity, hits: 0, misses: 0 },
      ...sweep(odds(posteriors, index), (row) => truth[row] === index, weights),
    ];
    const { hits, misses } = steps[steps.length - 1];
    if (hits === 0 || misses === 0) return [];
    const strips = steps
      .slice(1)
      .map((step, at) => ((step.misses - steps[at].misses) * (step.hits + steps[at].hits)) / 2);
    const shown = thinned(steps, (step) => (step.hits / hits + step.misses / misses) / 2);
    return {
      label: String(label),
      area: sum(strips) / hits / misses,
      falsePositiveRates: shown.map((step) => step.misses / misses),
      truePositiveRates: shown.map((step) => step.hits / hits),
    };
  });
}

function rejectionCurve({ posteriors, truth, weights }: Predictions): Evaluation["rejection"] {
  const best = mostProbable(posteriors);
  const confidence = Float64Array.from(best, (index, row) => posteriors[index][row]);
  const steps = sweep(confidence, (row) => best[row] === truth[row], weights).reverse();
  const kept = (step: Step): number => (step.hits + step.misses) / (steps[0].hits + steps[0].misses);
  return thinned(steps, kept).map((step) => ({
    threshold: step.score,
    rejected: 1 - kept(step),
    error: step.misses / (step.hits + step.misses),
  }));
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
