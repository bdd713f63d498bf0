import type { Note } from "@densitas/schemas";
import { counted, listed } from "./fault.ts";
import type { PassedLine } from "./grid.ts";
import { pass, type ReadContext, surveyTask } from "./pass.ts";
import type { Reader } from "./reader.ts";
import { addTally, emptyTally, type Tally } from "./survey.ts";
import { isSummaryWord } from "./totals.ts";

const passedNouns: Record<PassedLine["reason"], string> = {
  empty: "empty row",
  comment: "comment line",
  header: "repeated header",
  footer: "closing remark",
  total: "summary row",
};

/** What one pass finds in a whole file. */
export interface Findings {
  readonly tallies: Tally[];
  readonly rows: number;
  /** On the lines that were not data, or may not be. */
  readonly notes: Note[];
}

/** A note on the labels that look like those of totals, but were kept as data. */
function keptTotalNotes(file: string, tallies: readonly Tally[]): Note[] {
  const labels = new Set(tallies.flatMap(({ totalLabels }) => [...totalLabels.keys()].filter(isSummaryWord)));
  const message = `${file}: the rows labelled ${listed([...labels])} are read as data. If they sum up other rows, remove them.`;
  return labels.size > 0 ? [{ code: "kept-totals", message }] : [];
}

/** Tallies the columns of a whole file, and counts its rows. */
export async function surveyFile(
  file: string,
  reader: Reader,
  missing: readonly string[],
  context: ReadContext,
): Promise<Findings> {
  const tallies: Tally[] = [];
  const passed = new Map<PassedLine["reason"], { count: number; line: number }>();
  let rows = 0;
  for await (const outcome of pass(reader.parts(), surveyTask, missing, context.workers)) {
    outcome.result.forEach((tally, column) => {
      tallies[column] ??= emptyTally();
      addTally(tallies[column], tally);
    });
    for (const { reason, line } of outcome.passed) {
      const sofar = passed.get(reason) ?? { count: 0, line: outcome.linesBefore + line };
      passed.set(reason, { ...sofar, count: sofar.count + 1 });
    }
    rows += outcome.size;
    context.onProgress?.({ stage: `Checking ${file}`, share: outcome.share });
  }
  const passedNotes = [...passed].map(([reason, { count, line }]) => ({
    code: `${reason}-lines`,
    message: `${file}: passed over ${counted(count, passedNouns[reason])}, ${count > 1 ? "the first " : ""}on line ${line}.`,
  }));
  return { tallies, rows, notes: [...passedNotes, ...keptTotalNotes(file, tallies)] };
}
