import type { IncompleteMoments, Moments } from "@densitas/schemas";
import type { Sample } from "../data/sample.ts";
import { type Scorer, sideBySide } from "../density/scorer.ts";
import { expectedMoments } from "../gaussian/incomplete/expectation.ts";
import { incompleteNormalScorer, normalScorer } from "../gaussian/scorers.ts";
import { range, sum } from "../numeric/arrays.ts";
import { accumulateMoments, mergeMoments } from "../summaries/moments.ts";
import { type Scratch, STRIDE, withScratch } from "../vector/scratch.ts";
import type { Component } from "./component.ts";

/** Rows with missing cells, both as columns and as the E-step of a normal takes them. */
interface IncompleteRows {
  readonly sample: Sample;
  readonly summary: IncompleteMoments;
}

/** Each row stays apart, since the components share it out in their own way. */
export function incompleteRows(sample: Sample): IncompleteRows {
  const { columns, size } = sample;
  const rows = range(size).map((row) => ({
    missing: range(columns.length).filter((column) => Number.isNaN(columns[column][row])),
    values: columns.map((column) => column[row] || 0),
    weight: 1,
  }));
  return { sample, summary: { kind: "incomplete-moments", dimension: columns.length, groups: [], rows, folded: 0 } };
}

/** What a mixture is fitted to. */
export interface Rows {
  readonly complete: Sample;
  readonly incomplete?: IncompleteRows;
}

/** The rows as each component sees them, and their log-likelihood under the mixture. */
interface Expectation {
  readonly parts: readonly Moments[];
  readonly logLikelihood: number;
}

/** Visits each block with a column for each component: the weight of each row that it takes. Gives the log-likelihood. */
function shareOut(
  scratch: Scratch,
  { columns, weights }: Sample,
  components: readonly Component[],
  scorerOf: (component: Component) => Scorer,
  visit: (block: number, rows: number, shares: number, start: number) => void,
): number {
  const score = sideBySide(components.map(scorerOf))(scratch);
  const logWeights = scratch.store(components.map(({ weight }) => Math.log(weight)));
  const [shares, logSums] = [scratch.block(components.length), scratch.block(1)];
  let logLikelihood = 0;
  scratch.eachBlock(weights ? [...columns, weights] : columns, (block, rows, start) => {
    score(block, rows, shares);
    scratch.kernels.logSumExp(shares, components.length, rows, logWeights, logSums);
    const rowWeights = weights ? block + columns.length * STRIDE : 0;
    logLikelihood += scratch.kernels.weighRows(shares, components.length, rows, rowWeights, logSums);
    visit(block, rows, shares, start);
  });
  return logLikelihood;
}

function expectComplete(sample: Sample, components: readonly Component[]): Expectation {
  const dimension = sample.columns.length;
  return withScratch((scratch) => {
    const first = scratch.block(dimension + 1);
    const parts = components.map(({ mean }) => {
      // A first row of no real weight puts the origin at the mean, so that a far row costs no digits.
      const moments = accumulateMoments(scratch, dimension);
      for (let at = 0; at <= dimension; at++) scratch.numbers[(first + at * STRIDE) / 8] = mean[at] ?? 1e-100;
      moments.add(first, 1, first + dimension * STRIDE);
      return moments;
    });
    const scorerOf = ({ mean, whitening }: Component): Scorer => normalScorer(mean, whitening);
    const logLikelihood = shareOut(scratch, sample, components, scorerOf, (block, rows, shares) => {
      for (let index = 0; index < parts.length; index++) parts[index].add(block, rows, shares + index * STRIDE);
    });
    return { parts: parts.map((moments) => moments.result()), logLikelihood };
  });
}

function expectIncomplete(
  { sample, summary }: IncompleteRows,
  components: readonly Component[],
  known: Expectation,
): Expectation {
  const taken = components.map(() => new Float64Array(sample.size));
  const scorerOf = ({ mean, whitening }: Component): Scorer => incompleteNormalScorer(mean, whitening);
  const logLikelihood = withScratch((scratch) =>
    shareOut(scratch, sample, components, scorerOf, (_block, rows, shares, start) => {
      for (let index = 0; index < taken.length; index++)
        scratch.unload(shares + index * STRIDE, rows, taken[index], start);
    }),
  );
  const parts = components.map(({ mean, whitening }, index) => {
    if (sum(taken[index]) === 0) return known.parts[index];
    const rows = summary.rows
      .map((row, at) => ({ ...row, weight: taken[index][at] }))
      .filter(({ weight }) => weight > 0);
    return mergeMoments(known.parts[index], {
      ...known.parts[index],
      ...expectedMoments({ ...summary, rows }, mean, whitening),
    });
  });
  return { parts, logLikelihood: known.logLikelihood + logLikelihood };
}

/** The E-step. Each block is scored, and added to every component's moments while it is still in the cache. */
export function expectation({ complete, incomplete }: Rows, components: readonly Component[]): Expectation {
  const known = expectComplete(complete, components);
  return incomplete ? expectIncomplete(incomplete, components, known) : known;
}
