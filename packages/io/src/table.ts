import type { Batch, BatchRequest, Note, ReadOptions, Table } from "@densitas/schemas";
import { type Column, settleColumns } from "./columns.ts";
import { FileFault } from "./fault.ts";
import { type Findings, surveyFile } from "./findings.ts";
import { readerFor } from "./format.ts";
import { megabyte } from "./limits.ts";
import { findName } from "./names.ts";
import { batchTask, pass, type ReadContext } from "./pass.ts";
import type { ByteSource } from "./source.ts";
import { emptyTally } from "./survey.ts";
import { provenTotals } from "./totals.ts";

/** Below this size, starting threads costs more than they save. */
const threadedBytes = 12 * megabyte;

/** Above this width a piece has so few rows that sending its columns between threads costs more than parsing it. */
const threadedColumns = 500;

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
  const { tallies, rows } = findings;
  if (rows === 0) {
    if (!options.allowEmpty || !reader.header) throw new FileFault("empty-file", file, "it has no rows of data.");
    for (const column of reader.header.keys()) tallies[column] ??= emptyTally();
  }
  const columns = settleColumns(file, reader, tallies, options);
  const names = columns.map((column) => column.name);
  const notes = new Set<Note>([...reader.notes(), ...findings.notes]);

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
