import type { Regions } from "@densitas/schemas";
import { type Sample, selectRows } from "../data/sample.ts";
import { constantScorer, rememberMarginals, type Scorer, scoreSample } from "../density/scorer.ts";
import { range } from "../numeric/arrays.ts";
import type { ClassModel } from "./class-model.ts";

/** Standard deviations at which the order of the classes is that of the limit, and squares still fit a double. */
const FARTHEST = 1e60;

/** Evaluates a class model on samples, with its missing cells integrated out and `finish` applied to its scorers. */
export function classScores(
  model: ClassModel,
  finish: (scorer: Scorer) => Scorer = (scorer) => scorer,
): (sample: Sample) => Float64Array[] {
  const marginal = rememberMarginals((present) =>
    finish(present.length > 0 ? model.marginal(present).scorer : constantScorer(range(model.classCount).fill(0))),
  );
  const [complete, incomplete] = [finish(model.scorer), model.incompleteScorer && finish(model.incompleteScorer)];
  return (sample) => scoreSample(sample, model.classCount, complete, { marginal, incomplete });
}

/** Moves each row whose squares would overflow toward the data, along the line between them. Changes the sample. */
function drawIn(sample: Sample, { columns, classes: [{ centre, sds }] }: Regions): boolean {
  let moved = false;
  for (let row = 0; row < sample.size; row++) {
    const gaps = columns.map((column, at) => sample.columns[column][row] - centre[at]);
    const factor = Math.min(...gaps.map((gap, at) => (FARTHEST * sds[at]) / Math.abs(gap || 0)));
    if (factor >= 1) continue;
    moved = true;
    columns.forEach((column, at) => {
      sample.columns[column][row] = centre[at] + factor * gaps[at];
    });
  }
  return moved;
}

/** P(class | x), and the rows to which no class gives a density above 0. */
export interface Posteriors {
  readonly posteriors: Float64Array[];
  readonly impossible: readonly number[];
}

/** Bayes' rule in logs. Where no class can give a row, its posteriors are the priors. */
export function bayesRule(
  model: ClassModel,
  priors: readonly number[],
  regions: () => Regions | undefined,
): (sample: Sample) => Posteriors {
  const logPriors = priors.map(Math.log);
  let undecided = false;
  const score = classScores(model, (likelihoods) => (scratch) => {
    const scoreBlock = likelihoods(scratch);
    const logWeights = scratch.store(logPriors);
    return (input, rows, output) => {
      scoreBlock(input, rows, output);
      scratch.kernels.logSumExp(output, priors.length, rows, logWeights, 0);
      undecided ||= !scratch.kernels.allFinite(output, 1, rows);
    };
  });
  return (sample) => {
    undecided = false;
    const posteriors = score(sample);
    const impossible: number[] = [];
    if (undecided)
      for (let row = 0; row < sample.size; row++) if (Number.isNaN(posteriors[0][row])) impossible.push(row);
    if (impossible.length === 0) return { posteriors, impossible };
    const [nearer, known] = [selectRows(sample, new Uint32Array(impossible)), regions()];
    const limits = known && drawIn(nearer, known) ? score(nearer) : undefined;
    posteriors.forEach((column, index) => {
      impossible.forEach((row, at) => {
        column[row] = limits && !Number.isNaN(limits[0][at]) ? limits[index][at] : priors[index];
      });
    });
    return { posteriors, impossible };
  };
}
