import { type ClassifierEstimator, DensitasError, type Note, type Sample, type Variable } from "@densitas/core";
import {
  type CodedLabels,
  gather,
  MAX_CLASSES,
  mergeClassSummaries,
  noRowsError,
  quoted,
  rowsWhere,
  selectRows,
  skippedRowsNotes,
  weightedRows,
} from "@densitas/core/internal";
import type { ClassSummary, Table } from "@densitas/schemas";
import { type Coder, growingCoder } from "../tables/categories.ts";
import { diagnosticRows, rowKeeper } from "../tables/keep-rows.ts";
import {
  numberSource,
  type Plan,
  type Rows,
  readingNotes,
  readRows,
  type Source,
  variablesFrom,
} from "../tables/read-rows.ts";

/** The column of labels. */
export type LabelSource = Source & { readonly coder: Coder };

/** What was learned from the labelled rows of a table. */
export interface LearnedClasses {
  readonly variables: readonly Variable[];
  /** Total weight of each class. */
  readonly counts: ReadonlyMap<string, number>;
  /** Of all the rows, where the estimator has sufficient statistics. */
  readonly summaries?: readonly ClassSummary[];
  /** The labelled rows of positive weight, or a seeded sample of them; absent after `update` and `merge`. */
  readonly rows?: { readonly sample: Sample; readonly labels: CodedLabels<string>; readonly sampled: boolean };
  readonly notes: readonly Note[];
}

/** The column of this name, to learn classes from, beside any that a model has already. */
export function labelSource(table: Table, name: string, earlier: readonly string[] = []): LabelSource {
  const source = numberSource(table, name);
  return { ...source, coder: growingCoder(source.name, earlier, MAX_CLASSES) };
}

/** The rows that have a label, which is their first extra, and a positive weight; and how many lack the label. */
export function labelledRows({ sample, extras: [codes] }: Rows): Rows & { unlabelled: number } {
  const unlabelled = codes.reduce((count, code) => count + Number(Number.isNaN(code)), 0);
  if (!weightedRows(sample) && unlabelled === 0) return { sample, extras: [codes], unlabelled };
  const kept = rowsWhere(sample.size, (row) => !Number.isNaN(codes[row]) && sample.weights?.[row] !== 0);
  return { sample: selectRows(sample, kept), extras: [gather(codes, kept)], unlabelled };
}

/** Reads labelled rows. An estimator with sufficient statistics streams; otherwise all rows are held. */
export async function learnClasses(
  table: Table,
  given: Plan,
  label: LabelSource,
  { sufficient }: ClassifierEstimator,
  seed?: number,
): Promise<Required<Pick<LearnedClasses, "rows">> & LearnedClasses> {
  const plan = { ...given, extras: [label] };
  const classes = label.coder.categories;
  const keeper = rowKeeper(sufficient ? diagnosticRows(plan.sources.length) : Infinity, seed);
  const totals = new Float64Array(MAX_CLASSES);
  let summaries: ClassSummary[] = [];
  let skipped = 0;
  for await (const batch of readRows(table, plan)) {
    const { unlabelled, ...rows } = labelledRows(batch);
    const { sample } = rows;
    const codes = new Uint16Array(rows.extras[0]);
    skipped += unlabelled;
    for (let row = 0; row < codes.length; row++) totals[codes[row]] += sample.weights?.[row] ?? 1;
    if (sufficient) summaries = mergeClassSummaries(summaries, sufficient.summarize(sample, { codes, classes }));
    keeper.add(rows);
  }
  if (keeper.seen === 0) {
    if (skipped === 0) throw noRowsError();
    throw new DensitasError("no-rows", `there are no rows to use: column ${quoted(label.name)} holds no label`);
  }
  const variables = variablesFrom(plan.sources);
  const { sample, extras } = keeper.rows(variables);
  return {
    variables,
    counts: new Map(classes.map((name, index) => [name, totals[index]])),
    summaries: sufficient && summaries,
    rows: { sample, labels: { codes: new Uint16Array(extras[0]), classes }, sampled: keeper.sampled },
    notes: [...readingNotes(table, plan), ...skippedRowsNotes(skipped, "no label")],
  };
}
