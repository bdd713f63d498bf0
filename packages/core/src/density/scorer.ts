import { incompleteColumns, missingPatterns } from "../data/missing.ts";
import type { Sample } from "../data/sample.ts";
import { DensitasError } from "../errors.ts";
import { range } from "../numeric/arrays.ts";
import { blockRows, type Scratch, STRIDE, withScratch } from "../vector/scratch.ts";

/** Reads a block of finite points at `input`, which it leaves as it is, and writes columns of results at `output`. */
export type ScoreBlock = (input: number, rows: number, output: number) => void;

/**
 * How a model is evaluated: it puts its constants in scratch memory once, then scores block after block.
 * Mixtures and classifiers call their members' scorers on one block while it is still in the cache.
 */
export type Scorer = (scratch: Scratch) => ScoreBlock;

/** A step with a block of its own to work in. That is held only while it runs, so that a model's many parts share one place. */
export function withBlock(
  columns: number,
  step: (input: number, rows: number, output: number, block: number) => void,
): ScoreBlock {
  return (input, rows, output) => withScratch((scratch) => step(input, rows, output, scratch.block(columns)));
}

/** A scorer from a function of one point. The array that it is given is reused. */
export function pointScorer(dimension: number, score: (point: Float64Array) => number): Scorer {
  return (scratch) => {
    const point = new Float64Array(dimension);
    return (input, rows, output) => {
      for (let row = 0; row < rows; row++) {
        for (let column = 0; column < dimension; column++)
          point[column] = scratch.numbers[(input + column * STRIDE) / 8 + row];
        const value = score(point);
        scratch.numbers[output / 8 + row] = value;
      }
    };
  };
}

/** A scorer that writes the one column of each of these, side by side. */
export function sideBySide(scorers: readonly Scorer[]): Scorer {
  return (scratch) => {
    const members = scorers.map((scorer) => scorer(scratch));
    return (input, rows, output) => {
      for (let index = 0; index < members.length; index++) members[index](input, rows, output + index * STRIDE);
    };
  };
}

/** A scorer that writes the same values for every row. */
export function constantScorer(values: readonly number[]): Scorer {
  return (scratch) => (_input, rows, output) => {
    values.forEach((value, index) => {
      scratch.fill(output + index * STRIDE, rows, value);
    });
  };
}

/** A scorer of rows with missing cells that gives NaN for a row without any. */
export function withEmptyRows(dimension: number, scorer: Scorer): Scorer {
  return (scratch) => {
    const score = scorer(scratch);
    return (input, rows, output) => {
      score(input, rows, output);
      const { numbers } = scratch;
      for (let row = 0; row < rows; row++) {
        let column = 0;
        while (column < dimension && Number.isNaN(numbers[(input + column * STRIDE) / 8 + row])) column++;
        if (column === dimension) numbers[output / 8 + row] = Number.NaN;
      }
    };
  };
}

/** Scores the rows into the results, and tells whether every cell was finite; it stops at one that is not. */
function scoreComplete(sample: Sample, scorer: Scorer, results: readonly Float64Array[], checked = true): boolean {
  const { columns, size } = sample;
  return withScratch((scratch) => {
    const score = scorer(scratch);
    const input = scratch.block(columns.length);
    const output = scratch.block(results.length + 1);
    for (let start = 0, most = blockRows(columns.length + results.length); start < size; start += most) {
      const rows = Math.min(most, size - start);
      scratch.loadBlock(columns, start, rows, input);
      if (checked && !scratch.kernels.allFinite(input, columns.length, rows)) return false;
      score(input, rows, output);
      for (let index = 0; index < results.length; index++)
        scratch.unload(output + index * STRIDE, rows, results[index], start);
    }
    return true;
  });
}

/** Whether all rows lack the same m of d columns, so many that m³ steps for each cost more than d³ for one marginal. */
function repaysOneMarginal(sample: Sample): boolean {
  const { columns, size } = sample;
  // This also refuses an infinite value.
  const lacking = incompleteColumns(sample);
  const many = lacking.length < columns.length && size * lacking.length ** 3 > columns.length ** 3;
  return many && lacking.every((column) => columns[column].every(Number.isNaN));
}

/** The ways to score rows with missing cells. Without either, no cell may be missing. */
interface ForMissingCells {
  /** The scorer of the columns that some rows have. */
  marginal?(present: readonly number[]): Scorer;
  /** A scorer that takes any row. */
  readonly incomplete?: Scorer;
}

/** Runs a scorer of `count` columns over a sample. */
export function scoreSample(
  sample: Sample,
  count: number,
  scorer: Scorer,
  { marginal, incomplete }: ForMissingCells = {},
): Float64Array[] {
  const allocate = (size: number): Float64Array[] => range(count).map(() => new Float64Array(size));
  const results = allocate(sample.size);
  if (scoreComplete(sample, scorer, results)) return results;
  // This refuses an infinite value, as each of the other two ways does by itself.
  if (!marginal) incompleteColumns(sample);
  if (!marginal || (incomplete && !repaysOneMarginal(sample))) {
    scoreComplete(sample, incomplete ?? scorer, results, false);
    return results;
  }
  for (const pattern of missingPatterns(sample)) {
    const { present, rows } = pattern;
    const parts = allocate(rows.length);
    scoreComplete(pattern.sample(), present.length === sample.columns.length ? scorer : marginal(present), parts);
    parts.forEach((part, index) => {
      for (let at = 0; at < rows.length; at++) results[index][rows[at]] = part[at];
    });
  }
  return results;
}

/** The error for missing cells given to a model that has no marginals. */
export function noMarginalError(kind: string): DensitasError {
  return new DensitasError("unsupported", `a ${kind} model cannot integrate out a missing value`);
}

/** Remembers the marginals last asked for, since record after record tends to lack the same cells. */
export function rememberMarginals<Model>(
  marginal: (kept: readonly number[]) => Model,
): (kept: readonly number[]) => Model {
  let known: Map<string, Model> | undefined;
  return (kept) => {
    if (!known || known.size >= 32) known = new Map();
    const key = kept.join();
    const model = known.get(key) ?? marginal(kept);
    known.set(key, model);
    return model;
  };
}
