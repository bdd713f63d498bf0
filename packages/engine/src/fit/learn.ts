import { type Estimator, type Fit, mergeSummaries, type Summary } from "@densitas/core";
import {
  checkApplies,
  EMPTY_SUMMARY,
  noRowsError,
  skippedRowsNotes,
  totalWeight,
  trainingSample,
  usableRows,
} from "@densitas/core/internal";
import type { Table } from "@densitas/schemas";
import { diagnosticRows, rowKeeper } from "../tables/keep-rows.ts";
import { type Plan, readingNotes, readRows, variablesFrom } from "../tables/read-rows.ts";
import type { Censoring } from "./censoring.ts";
import { fittedRows, type Learned, type LearnedRows } from "./fitted.ts";

/** Reads the rows of a density. An estimator with sufficient statistics streams; otherwise all rows are held. */
export async function learn(
  table: Table,
  plan: Plan,
  how: { estimator?: Estimator; censoring?: Censoring; seed?: number },
): Promise<LearnedRows> {
  const { estimator, censoring, seed } = how;
  const sufficient = censoring ? undefined : estimator?.sufficient;
  const keeper = rowKeeper(sufficient ? diagnosticRows(plan.sources.length) : Infinity, seed);
  let summary: Summary = EMPTY_SUMMARY;
  let n = 0;
  let skipped = 0;
  for await (const rows of readRows(table, plan)) {
    if (censoring) {
      keeper.add(rows);
      continue;
    }
    const usable = usableRows(trainingSample(rows.sample));
    skipped += usable.skipped;
    if (usable.sample.size === 0) continue;
    n += totalWeight(usable.sample);
    if (estimator) checkApplies(estimator, usable.sample);
    if (sufficient) summary = mergeSummaries(summary, sufficient.summarize(usable.sample));
    keeper.add({ sample: usable.sample, extras: [] });
  }
  if (keeper.seen === 0) throw noRowsError(skipped);
  const variables = variablesFrom(plan.sources);
  let { sample } = keeper.rows(variables);
  if (censoring) {
    const { values, upper } = censoring.ends(keeper.rows(variables));
    ({ sample, skipped } = usableRows(trainingSample(values, { upper })));
    if (sample.size === 0) throw noRowsError(skipped);
    n = totalWeight(sample);
  }
  const notes = [...readingNotes(table, plan), ...skippedRowsNotes(skipped)];
  return { variables, n, summary: sufficient && summary, sample, sampled: keeper.sampled, notes };
}

/** Fits what was learned. The summary is kept where there is one, so that the model can be updated and merged. */
export function fitLearned(estimator: Estimator, learned: Learned): { fit: Fit; summary?: Summary } {
  const { summary: streamed, variables } = learned;
  const sample = fittedRows(learned);
  const { sufficient } = estimator;
  if (sufficient && streamed) return { fit: sufficient.estimate(streamed, variables), summary: streamed };
  if (!sample) throw noRowsError();
  checkApplies(estimator, sample);
  if (!sufficient || sample.upper) return { fit: estimator.fitSample(sample) };
  const summary = sufficient.summarize(sample);
  return { fit: sufficient.estimate(summary, variables), summary };
}
