import type { Batch, BatchRequest, Note, Progress, ReadOptions, Table, Workers } from "@densitas/schemas";
import { type Column, findName, settleColumns } from "./columns.ts";
import { counted, FileFault, listed } from "./fault.ts";
import { readerFor } from "./format.ts";
import type { PassedLine } from "./grid.ts";
import { megabyte } from "./limits.ts";
import { batchTask, pass, surveyTask } from "./pass.ts";
import type { Reader } from "./reader.ts";
import type { ByteSource } from "./source.ts";
import { addTally, emptyTally, type Tally } from "./survey.ts";
import { isSummaryWord, provenTotals } from "./totals.ts";

/** What a long read may use. */
export interface ReadContext {
  readonly workers?: Workers;
  onProgress?(progress: Progress): void;
}

/** Below this size, starting threads costs more than they save. */
const threadedBytes = 12 * megabyte;

/** Above this width a piece has so few rows that sending its columns between threads costs more than parsing it. */
const threadedColumns = 500;

const passedNouns: Record<PassedLine["reason"], string> = {
  empty: "empty row",
  comment: "comment line",
  header: "repeated header",
  footer: "closing remark",
  total: "summary row",
};

/** What one pass finds in a whole file. */
interface Findings {
  readonly tallies: Tally[];
  readonly rows: number;
  /** On the lines that were not data. */
  readonly passedNotes: Note[];
}

async function surveyFile(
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
  return { tallies, rows, passedNotes };
}

/** A note on the labels that look like those of totals, but were kept as data. */
function keptTotalNotes(file: string, tallies: readonly Tally[]): Note[] {
  const labels = new Set(tallies.flatMap(({ totalLabels }) => [...totalLabels.keys()].filter(isSummaryWord)));
  const message = `${file}: the rows labelled ${listed([...labels])} are read as data. If they sum up other rows, remove them.`;
  return labels.size > 0 ? [{ code: "kept-totals", message }] : [];
}

/**
 * Opens a table in any format. One pass over the whole file settles the columns' types and number formats, so that
 * they do not depend on the order of the rows. Totals among the rows take a second pass, without them.
 */
export async function openTable(
  source: ByteSource,
  options: ReadOptions = {},
  context: ReadContext = {},
): Promise<Table> {
  const file = source.name;
  let reader = await readerFor(source, options);
  const workers =
    source.size >= threadedBytes && (reader.header?.length ?? 0) <= threadedColumns ? context.workers : undefined;
  const missing = options.missing?.map((text) => text.trim()) ?? [];
  const survey = (): Promise<Findings> => surveyFile(file, reader, missing, { ...context, workers });
  let findings = await survey();
  const totals = findings.tallies.map(({ totalLabels }) => provenTotals(totalLabels, findings.rows));
  if (reader.without && totals.some((labels) => labels.size > 0)) {
    reader = reader.without(totals);
    findings = await survey();
  }
  const { tallies, rows, passedNotes } = findings;
  if (rows === 0) {
    if (!options.allowEmpty || !reader.header) throw new FileFault("empty-file", file, "it has no rows of data.");
    for (const column of reader.header.keys()) tallies[column] ??= emptyTally();
  }
  const columns = settleColumns(file, reader, tallies, options);
  const names = columns.map((column) => column.name);
  const notes = new Set<Note>([...reader.notes(), ...passedNotes, ...keptTotalNotes(file, tallies)]);

  async function* read(request: BatchRequest): AsyncGenerator<Batch> {
    const pick = (indexes: readonly number[] = []): Column[] => indexes.map((index) => columns[index]);
    const order = {
      file,
      missing,
      numbers: pick(request.numbers),
      categories: pick(request.categories),
      texts: pick(request.texts),
    };
    for (const kind of ["numbers", "categories"] as const) {
      for (const note of order[kind].flatMap((column) => column.notes[kind])) notes.add(note);
    }
    const wanted = new Set([...order.numbers, ...order.categories, ...order.texts].map((column) => column.index));
    for await (const { result, linesBefore, share } of pass(reader.parts(wanted), batchTask, order, workers)) {
      for (let row = 0; row < result.size; row++) result.lines[row] += linesBefore;
      context.onProgress?.({ stage: `Reading ${file}`, share });
      if (result.size > 0) yield result;
    }
  }

  return {
    name: file,
    size: rows,
    columns: columns.map(({ name, type }) => ({ name, type })),
    notes: () => [...notes],
    find: (name) => findName(file, names, name, reader.otherHeader),
    read,
  };
}
