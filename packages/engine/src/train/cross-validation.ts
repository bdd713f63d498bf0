import type { Note } from "@densitas/core";
import {
  counted,
  cutFolds,
  type Folds,
  type HeldOut,
  joinHeldOut,
  listed,
  overFolds,
  quoted,
  scoreFold,
} from "@densitas/core/internal";
import { type CrossValidation, type Job, modelOptions, type Settings } from "@densitas/schemas";
import { builtInCatalog } from "../catalog/built-in.ts";
import type { JobContext } from "../context.ts";
import { type FoldJob, type FoldResult, foldTask, runFold } from "./cross-validation-fold.ts";
import {
  type FoldLikelihoods,
  faultNotes,
  likelihoodsOf,
  majorityScore,
  underPriors,
} from "./cross-validation-scores.ts";
import type { Trained } from "./report.ts";

/** Cross-validation takes as many rows as hold this many cells, within the bounds below. */
const MOST_CELLS = 250_000;
const ROWS = { least: 2000, most: 10_000 };
/** The most held-out posteriors: rows × classes. */
const MOST_POSTERIORS = 1e6;
/** A plain model is left out where its covariances would cost more than this to factor, as their number × columns³. */
const MOST_FACTORING = 5e7;
/** From this many cells, a model that fits the rows themselves repays the start of other threads. */
const THREAD_CELLS = 20_000;

/** What cross-validation found. Only the notes are there where no row could be held out. */
export interface Validation {
  readonly notes: Note[];
  readonly found?: {
    /** The figures, and the trained model's posteriors, under these priors. */
    under(priors: readonly number[]): { figures: Omit<CrossValidation, "heldOut">; heldOut: HeldOut };
    /** How many separate observations of each class were held out. */
    readonly observations: readonly number[];
  };
}

function skipped(cause: string): Note {
  return { code: "no-cross-validation", message: `There is no cross-validation: ${cause}.` };
}

function mostRows({ variables, model }: Trained, { falsePositiveRate }: Job<"train">): number {
  const rows = Math.max(ROWS.least, Math.min(ROWS.most, MOST_CELLS / variables.length));
  // A threshold in the far tail needs enough rows beyond it.
  return Math.max(
    Math.min(rows, MOST_POSTERIORS / model.classes.length),
    falsePositiveRate ? 200 / falsePositiveRate : 0,
  );
}

/** The plain models to compare with, but for the one that was trained and those that would take too long. */
function baselinesFor({ entry, settings, variables, model }: Trained, notes: Note[]): string[] {
  const plain = Object.keys(modelOptions).every((option) => Reflect.get(settings, option) === undefined);
  const trained = plain && entry.name.replace("multivariate-normal", "qda");
  const factoring = variables.filter(({ categories }) => !categories).length ** 3;
  const models = Object.entries({ lda: factoring, qda: model.classes.length * factoring, "naive-bayes": 0 }).filter(
    ([name]) => name !== trained,
  );
  const slow = models.filter(([, cost]) => cost > MOST_FACTORING).map(([name]) => name);
  if (slow.length > 0) {
    const message = `The comparison leaves out ${listed(slow)}, which would be slow on so many columns and classes.`;
    notes.push({ code: "no-baseline", message });
  }
  return models.map(([name]) => name).filter((name) => !slow.includes(name));
}

/** Runs the folds of the trained model: on other threads where that pays, and they know the model. */
async function runTrained(
  { entry, estimator }: Trained,
  jobs: readonly FoldJob[],
  { workers, onProgress }: JobContext,
): Promise<FoldResult[]> {
  const { size, columns } = jobs[0].fold.training;
  const large = estimator.sufficient ? columns.length >= 200 : size * columns.length >= THREAD_CELLS;
  const builtIn = builtInCatalog().models.includes(entry);
  const threads = large && builtIn && workers && workers.size > 1 ? workers : undefined;
  let done = 0;
  return Promise.all(
    jobs.map(async (job) => {
      const result = threads ? await threads.run(foldTask, job) : runFold(estimator, job);
      onProgress?.({ stage: "Cross-validating", share: ++done / jobs.length });
      return result;
    }),
  );
}

function foldNotes({ classes, observations, size }: Folds, sampled: boolean): Note[] {
  const lone = classes.filter((_, index) => observations[index] < 2).map(quoted);
  const notes: Note[] = [];
  if (sampled) {
    const message = `Cross-validation used a seeded sample of ${counted(size, "row")}; the model itself was fitted to all.`;
    notes.push({ code: "sampled-cross-validation", message });
  }
  if (lone.length > 0) {
    const message = `Cross-validation says nothing of class ${listed(lone)}: it takes two distinct rows to hold one out.`;
    notes.push({ code: "unvalidated-class", message });
  }
  return notes;
}

/** Repeats the whole training, with every choice that it makes, on each fold, and the plain models beside it. */
export async function crossValidateTrained(
  trained: Trained,
  job: Job<"train">,
  context: JobContext,
): Promise<Validation> {
  const { rows, model, settings, entry } = trained;
  if (!rows || job.folds === 0) return { notes: [] };
  const cut = cutFolds(rows.sample, rows.labels, {
    folds: job.folds,
    seed: settings.seed,
    mostRows: mostRows(trained, job),
  });
  const { folds, classes, totals } = cut;
  if (folds.length === 0) return { notes: [skipped("no class has a second distinct row to hold out")] };
  if (classes.length < 2) return { notes: [skipped("the sample of rows holds one class only")] };
  const sampled = cut.sampled || rows.sampled;
  const notes = foldNotes(cut, sampled);
  // A very rare class may be absent from a sample of the rows.
  const places = classes.map((label) => model.classes.indexOf(label));
  const jobsOf = (own: Settings): FoldJob[] => folds.map((fold) => ({ settings: own, fold, priors: totals }));
  const collect = (name: string, results: readonly FoldResult[]): FoldLikelihoods[] => {
    notes.push(...faultNotes(name, results));
    return likelihoodsOf(cut, results, places, model.classes.length);
  };

  const own = collect(entry.name, await runTrained(trained, jobsOf(settings), context));
  if (own.length === 0) return { notes };
  const plain = baselinesFor(trained, notes)
    .map((name) => ({ name, fitted: collect(name, jobsOf({ model: name }).map(foldTask.run)) }))
    .filter(({ fitted }) => fitted.length > 0);
  const majority = { model: "majority", ...overFolds(folds.map((fold) => majorityScore(fold, totals))) };
  const observations = model.classes.map(
    (_, index) => ((cut.observations[places.indexOf(index)] ?? 0) * own.length) / folds.length,
  );
  const under: Required<Validation>["found"]["under"] = (priors) => {
    const heldOut = own.map((fold) => underPriors(fold, priors));
    const baselines = plain.map(({ name, fitted }) => ({
      model: name,
      ...overFolds(fitted.map((fold) => scoreFold(underPriors(fold, priors)))),
    }));
    const scores = overFolds(heldOut.map(scoreFold));
    const figures = { folds: folds.length, rows: cut.size, sampled, ...scores, baselines: [...baselines, majority] };
    return { figures, heldOut: joinHeldOut(heldOut) };
  };
  return { notes, found: { under, observations } };
}
