// A model that holds its training rows is slow for each new row, so a large job is cut into slices for the threads.
// Work is counted in steps: one cell of a new row set against one cell of a held row, about half a nanosecond.
import type { Decider, Density, Sample } from "@densitas/core";
import { joinSamples, range, selectRows, sum } from "@densitas/core/internal";
import type { ModelFile, Saved, Workers } from "@densitas/schemas";
import { builtInLoaders } from "../saving/built-in.ts";
import { type Scores, scoresOf, scoresTask, type Wanted } from "./scores.ts";

/** The work that repays starting two threads, and rebuilding each held cell on them. */
const START_STEPS = { threads: 2e9, cell: 1000 };
/** A slice takes about this many steps, within these bounds on its rows. */
const SLICE = { steps: 1e8, leastRows: 256, mostRows: 2048 };
/** A search for neighbours looks at no more than about this many rows × 2ᵈ, since a tree prunes the rest. */
const SEARCHED_ROWS = 200;

/** A model beside the file that it came from. */
interface InUse {
  readonly file: ModelFile;
  readonly model: Density | Decider;
}

/** Gives the scores of the rows of one batch. */
export type BatchScorer = (sample: Sample) => Promise<Scores>;

/** Every model in a saved form, at any depth. */
function modelsIn(value: unknown): Saved[] {
  if (typeof value !== "object" || value === null) return [];
  if (Array.isArray(value)) return typeof value[0] === "number" ? [] : value.flatMap(modelsIn);
  return [...("kind" in value ? [value as Saved] : []), ...Object.values(value).flatMap(modelsIn)];
}

/** The cells that a model holds, and the steps that each new row takes for them. */
function burdenOf({ kind, columns }: Saved): { cells: number; steps: number } {
  const searches = kind === "knn" || kind === "neighbor-vote";
  const held = searches || kind === "parzen" ? (columns as number[][]) : [];
  // Parzen windows of one variable are summed by series, whatever their number.
  if (held.length < (searches ? 1 : 2)) return { cells: 0, steps: 0 };
  const [dimension, size] = [held.length, held[0].length];
  const visited = searches ? Math.min(size, SEARCHED_ROWS * 2 ** dimension) : size;
  return { cells: size * dimension, steps: visited * dimension };
}

/** The file of a model as it now is: a job may have replaced a classifier's priors and rule. */
function currentFile({ file, model }: InUse): ModelFile {
  if (file.type === "density" || !("classes" in model)) return file;
  return { ...file, classifier: { ...file.classifier, priors: model.priors }, rule: model.rule };
}

function slicesOf(sample: Sample, rows: number): Sample[] {
  return range(Math.ceil(sample.size / rows)).map((slice) => {
    const start = slice * rows;
    // A copy, since a view would take its whole buffer along to another thread.
    return selectRows(
      sample,
      Uint32Array.from(range(Math.min(rows, sample.size - start)), (row) => start + row),
    );
  });
}

function joinScores(parts: readonly Scores[]): Scores {
  const joined = (key: "values" | "evidence"): readonly Float64Array[] =>
    joinSamples(parts.map((part) => ({ columns: part[key], size: part.values[0].length }))).columns;
  return { values: joined("values"), novel: parts.flatMap(({ novel }) => novel), evidence: joined("evidence") };
}

/**
 * The scorer for a job of so many rows in all. The slices depend on the model and the job alone, so the scores are the
 * same on any number of threads. A plugin's model stays on this thread, which alone has its code.
 */
export function batchScorer({ file, model }: InUse, rows: number, workers?: Workers, wanted: Wanted = {}): BatchScorer {
  const here: BatchScorer = async (sample) => scoresOf(model, sample, wanted);
  const models = modelsIn(file.type === "density" ? file.density : file.classifier.model);
  const builtIn = builtInLoaders().map(({ kind }) => kind);
  if (!models.every(({ kind }) => builtIn.includes(kind))) return here;

  const burdens = models.map(burdenOf);
  // Evidence scores each row again, whole and then without each feature.
  const passes = wanted.evidence && "classes" in model ? 2 + model.model.dimension : 1;
  const steps = passes * sum(burdens.map(({ steps }) => steps));
  const start = START_STEPS.threads + START_STEPS.cell * sum(burdens.map(({ cells }) => cells));
  if (rows * steps < start) return here;

  const sliceRows = Math.max(SLICE.leastRows, Math.min(SLICE.mostRows, Math.floor(SLICE.steps / steps)));
  const score =
    workers && workers.size > 1 ? workers.prepare(scoresTask, { file: currentFile({ file, model }), wanted }) : here;
  return async (sample) => {
    if (sample.size === 0) return here(sample);
    const started = slicesOf(sample, sliceRows).map(score);
    // They are awaited in order, so that of several faults the earliest is reported.
    await Promise.allSettled(started);
    return joinScores(await Promise.all(started));
  };
}
