import type { SavedNeighborVote } from "@densitas/schemas";
import type { ClassModel } from "../classify/class-model.ts";
import { MAX_CLASSES } from "../classify/labels.ts";
import { allFinite } from "../data/missing.ts";
import { type Sample, selectColumns } from "../data/sample.ts";
import { constantScorer, type Scorer } from "../density/scorer.ts";
import { DensitasError } from "../errors.ts";
import { pick, range, sum } from "../numeric/arrays.ts";
import { STRIDE } from "../vector/scratch.ts";
import { checkNeighborhood, distinctRows, type Neighborhood, usedColumns } from "./neighborhood.ts";
import { indexOf, type Points, suitsTree, TIE } from "./search.ts";

/** Rows, each with the index of its class. */
export interface Voters extends Neighborhood {
  readonly codes: Float64Array;
}

/** The mean and variance of the cells that are present in each class; of all of them, for a class without any. */
function presentMoments(
  values: Float64Array,
  { weights }: Sample,
  codes: Float64Array,
  classCount: number,
): { means: Float64Array; variances: Float64Array } {
  const [totals, means, scatters] = range(3).map(() => new Float64Array(classCount + 1));
  const add = (at: number, value: number, weight: number): void => {
    const gap = value - means[at];
    totals[at] += weight;
    means[at] += gap * (weight / totals[at]);
    scatters[at] += weight * gap * (value - means[at]);
  };
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    const weight = weights ? weights[row] : 1;
    add(codes[row] | 0, values[row], weight);
    add(classCount, values[row], weight);
  }
  const source = (code: number): number => (totals[code] > 0 ? code : classCount);
  return {
    means: means.map((_, code) => means[source(code)]),
    variances: means.map((_, code) => scatters[source(code)] / totals[source(code)] || 0),
  };
}

/**
 * A missing cell adds its expected squared distance, (x − mean)² + variance within its class. So it takes the
 * mean, and the variances of a row go into one more column, in which every query has 0.
 */
function completed({ units, sample, codes }: Voters, used: readonly number[], classCount: number): Points {
  const { size, weights } = sample;
  const scales = used.map((column) => 1 / units[column]);
  const given = pick(sample.columns, used);
  if (given.every(allFinite)) return { columns: given, size, weights, scales: new Float64Array(scales) };
  const doubts = new Float64Array(size);
  const columns = given.map((values, at) => {
    const { means, variances } = presentMoments(values, sample, codes, classCount);
    const filled = values.slice();
    for (let row = 0; row < size; row++) {
      if (!Number.isNaN(filled[row])) continue;
      filled[row] = means[codes[row] | 0];
      doubts[row] += variances[codes[row] | 0] * scales[at] ** 2;
    }
    return filled;
  });
  return { columns: [...columns, doubts.map(Math.sqrt)], size, weights, scales: Float64Array.of(...scales, 1) };
}

/** log (k_c / N_c): all classes share the ball, so its volume drops out. Rows tied on its rim share what is left of k. */
function voteScorer(voters: Voters, totals: readonly number[]): Scorer {
  const {
    k,
    units,
    codes,
    sample: { weights },
  } = voters;
  const used = usedColumns(units);
  if (used.length === 0) return constantScorer(totals.map(() => 0));
  const points = completed(voters, used, totals.length);
  const index = indexOf(points, suitsTree(points.size, used.length, k));
  const [inner, rim] = [new Float64Array(totals.length), new Float64Array(totals.length)];
  return (scratch) => (input, rows, output) => {
    const search = index(scratch.numbers, input, rows, used);
    const { points: found, distances } = search;
    for (let row = 0; row < rows; row++) {
      const edge = search.find(row, k) * (1 - TIE);
      inner.fill(0);
      rim.fill(0);
      for (let at = search.count() - 1; at >= 0; at--) {
        (distances[at] < edge ? inner : rim)[codes[found[at]]] += weights ? weights[found[at]] : 1;
      }
      const share = (k - sum(inner)) / sum(rim);
      for (let code = 0; code < totals.length; code++) {
        scratch.numbers[(output + code * STRIDE) / 8 + row] = Math.log(
          (inner[code] + share * rim[code]) / totals[code],
        );
      }
    }
  };
}

/** The classes' densities k_c / (N_c V) in one ball that holds k rows of any class: with the usual priors, a vote. */
export function neighborVote(given: Voters): ClassModel {
  const { k, units } = given;
  checkNeighborhood({
    k,
    units: [...units, 0],
    sample: { ...given.sample, columns: [...given.sample.columns, given.codes] },
  });
  const joined = distinctRows({ ...given.sample, columns: [given.codes, ...given.sample.columns] });
  const [codes, ...columns] = joined.columns;
  const sample = { ...joined, columns };
  const totals: number[] = [];
  codes.forEach((code, row) => {
    totals[Math.min(code, MAX_CLASSES)] = (totals[code] ?? 0) + (sample.weights?.[row] ?? 1);
  });
  if (totals.length > MAX_CLASSES || !range(totals.length).every((code) => totals[code] > 0)) {
    throw new DensitasError("invalid-parameter", "every class of a vote needs a row");
  }
  let scorer: Scorer | undefined;
  return {
    kind: "neighbor-vote",
    dimension: units.length,
    classCount: totals.length,
    scorer(scratch) {
      scorer ??= voteScorer({ k, units, sample, codes }, totals);
      return scorer(scratch);
    },
    marginal: (kept) => neighborVote({ k, units: pick(units, kept), sample: selectColumns(sample, kept), codes }),
    toJSON: (): SavedNeighborVote => ({
      kind: "neighbor-vote",
      k,
      units,
      columns: columns.map((column) => Array.from(column, (value) => (Number.isNaN(value) ? null : value))),
      weights: sample.weights && [...sample.weights],
      codes: [...codes],
    }),
  };
}
