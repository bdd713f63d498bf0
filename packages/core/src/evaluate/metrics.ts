import type { Evaluation, Label } from "@densitas/schemas";
import { type Classifier, mostProbable } from "../classify/classifier.ts";
import { encodeLabels, type Labels } from "../classify/labels.ts";
import { type Data, toPoints } from "../data/convert.ts";
import { type FitOptions, noRowsError, trainingSample, weightedRows } from "../data/training.ts";
import { type Decider, UNDECIDED, withRule } from "../decide/rule.ts";
import { range, sum } from "../numeric/arrays.ts";
import { checkNames } from "../options.ts";
import { curves, type Predictions } from "./curves.ts";

const LEAST_PROBABILITY = 1e-15;
const CALIBRATION_BINS = 10;

/** Sums over predictions, which come in any number of batches. */
export interface PredictionSums {
  add(predictions: Predictions): void;
  /** The measures of all that was added. The curves are drawn from these rows: all of them, or a sample. */
  result(rows: Predictions): Evaluation;
}

/** −log of the probability given to the true class. A certain and wrong answer costs much, but not infinity. */
export function logLossOf(probability: number): number {
  return -Math.log(Math.max(probability, LEAST_PROBABILITY));
}

function ratio(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}

/** Starts the evaluation of a classifier under its rule. */
export function predictionSums(decider: Decider): PredictionSums {
  const { classes, decisions, rule } = decider;
  // One more row for true classes that the model lacks, and one more column for rejections.
  const counts = range(classes.length + 1).map(() => new Float64Array(decisions.length + 1));
  const bins = range(CALIBRATION_BINS).map(() => ({ n: 0, confidence: 0, right: 0 }));
  const losses = { log: 0, squared: 0 };
  return {
    add({ posteriors, truth, weights }) {
      const decided = decider.decide(posteriors);
      const best = mostProbable(posteriors);
      for (let row = 0; row < truth.length; row++) {
        const weight = weights?.[row] ?? 1;
        const known = truth[row] >= 0;
        const probability = known ? posteriors[truth[row]][row] : 0;
        const column = decided[row] === UNDECIDED ? decisions.length : decided[row];
        counts[known ? truth[row] : classes.length][column] += weight;
        losses.log += weight * logLossOf(probability);
        let squares = (1 - probability) ** 2;
        for (let index = 0; index < classes.length; index++)
          if (index !== truth[row]) squares += posteriors[index][row] ** 2;
        losses.squared += weight * squares;
        const confidence = posteriors[best[row]][row];
        const bin = bins[Math.min(CALIBRATION_BINS - 1, Math.floor(confidence * CALIBRATION_BINS))];
        bin.n += weight;
        bin.confidence += weight * confidence;
        if (best[row] === truth[row]) bin.right += weight;
      }
    },
    result(rows) {
      const columnTotal = (column: number): number => sum(counts.map((row) => row[column]));
      const n = sum(counts.map(sum));
      if (n === 0) throw noRowsError();
      const confusion = classes.map((_, index) => [...counts[index].subarray(0, -1)]);
      const { costs } = rule;
      const cost = costs?.table.flatMap((row, index) =>
        row.map((each, at) => each * confusion[index][decisions.indexOf(costs.decisions[at])]),
      );
      return {
        n,
        classes: classes.map(String),
        decisions: decisions.map(String),
        accuracy: ratio(
          sum(confusion.map((row, index) => row[index])),
          sum(decisions.map((_, column) => columnTotal(column))),
        ),
        rejected: columnTotal(decisions.length) / n,
        logLoss: losses.log / n,
        brier: losses.squared / n,
        expectedCost: cost && ratio(sum(cost), sum(confusion.map(sum))),
        confusion,
        byClass: classes.map((label, index) => ({
          label: String(label),
          n: sum(counts[index]),
          precision: ratio(confusion[index][index], columnTotal(index)),
          recall: ratio(confusion[index][index], sum(confusion[index])),
        })),
        calibration: {
          bins: bins
            .filter((bin) => bin.n > 0)
            .map((bin) => ({ n: bin.n, confidence: bin.confidence / bin.n, accuracy: bin.right / bin.n })),
          error: sum(bins.map((bin) => Math.abs(bin.confidence - bin.right))) / n,
        },
        ...curves(rows, classes),
      };
    },
  };
}

/** The measures of posteriors that were made already, such as held-out ones. */
export function evaluatePredictions(decider: Decider, predictions: Predictions): Evaluation {
  const sums = predictionSums(decider);
  sums.add(predictions);
  return sums.result(predictions);
}

/** How well a classifier does on labelled rows. A label that it does not know counts as an error. */
export function evaluate(
  classifier: Classifier | Decider,
  data: Data,
  labels: Labels<Label>,
  options: Pick<FitOptions, "weights"> = {},
): Evaluation {
  checkNames("evaluate", options, ["weights"]);
  const sample = trainingSample(toPoints(data, classifier.model.dimension, classifier.variables), options);
  // This refuses a weight that is negative or missing.
  weightedRows(sample);
  const { codes, classes } = encodeLabels(labels, sample);
  const places = classes.map((label) => classifier.classes.indexOf(label));
  const truth = Float64Array.from(codes, (code) => places[code]);
  const decider = "rule" in classifier ? classifier : withRule(classifier, {});
  return evaluatePredictions(decider, { posteriors: classifier.posteriors(sample), truth, weights: sample.weights });
}
