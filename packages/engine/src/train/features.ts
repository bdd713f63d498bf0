import { DensitasError, type Note } from "@densitas/core";
import { listed, optionError, quoted, range } from "@densitas/core/internal";
import type { Job, Table } from "@densitas/schemas";
import { namedColumns } from "../fit/columns.ts";
import { diagnosticRows } from "../tables/keep-rows.ts";
import { learningSource, readRows, type Source } from "../tables/read-rows.ts";
import { isIdentifier, namedAsIdentifier, namedAsSubject } from "./identifiers.ts";

const REASONS = {
  identifier: "row numbers or identifiers, which could give away the label",
  text: "free text or identifiers",
  date: "dates or times",
  empty: "no values",
};
/** Rows enough to judge a column by, where the table goes on. */
const ENOUGH_ROWS = 1000;

/** Which of these columns hold row numbers or identifiers. Reads only as far as any is in doubt, and not past a limit. */
async function findIdentifiers(table: Table, indices: readonly number[]): Promise<number[]> {
  const sources = indices
    .map((index) => learningSource(table, index))
    .filter(({ name, coder }) => !coder || namedAsIdentifier(name) || namedAsSubject(name));
  if (sources.length === 0) return [];
  const cells = sources.map((): number[] => []);
  const found: number[] = [];
  let open = range(sources.length);
  const judge = (): void => {
    const verdicts = open.map((at) => isIdentifier(sources[at].name, new Float64Array(cells[at])));
    found.push(...open.filter((_, place) => verdicts[place]).map((at) => sources[at].index));
    open = open.filter((_, place) => verdicts[place] === undefined);
  };
  let [rows, due] = [0, ENOUGH_ROWS];
  for await (const { sample } of readRows(table, { sources })) {
    open = open.filter((at) => sample.columns[at].every((value) => Number.isInteger(value) || Number.isNaN(value)));
    for (const at of open) for (const value of sample.columns[at]) if (!Number.isNaN(value)) cells[at].push(value);
    rows += sample.size;
    if (rows >= due) {
      judge();
      due = 4 * rows;
    }
    if (open.length === 0 || rows >= diagnosticRows(sources.length)) break;
  }
  judge();
  return found;
}

function namedFeatures(table: Table, names: readonly string[], taken: readonly (number | undefined)[]): Source[] {
  const indices = namedColumns(table, names, "features");
  const both = indices.find((index) => taken.includes(index));
  if (both === undefined) return indices.map((index) => learningSource(table, index));
  const message = `${quoted(table.columns[both].name)} is the label or the weights, so it cannot be a feature`;
  throw optionError("features", message);
}

/** The columns to train on: those named, or every usable one that has no other role. */
export async function chooseFeatures(
  table: Table,
  job: Job<"train">,
  taken: readonly (number | undefined)[],
): Promise<{ sources: Source[]; notes: Note[] }> {
  if (job.features) return { sources: namedFeatures(table, job.features, taken), notes: [] };
  const free = range(table.columns.length).filter((index) => !taken.includes(index));
  const readable = free.filter((index) => ["number", "category"].includes(table.columns[index].type));
  const typed = job.read.types?.map(({ column }) => table.find(column)) ?? [];
  // The only column of a table is what the user means to learn from, unless its name says otherwise.
  const suspect = (index: number): boolean =>
    !typed.includes(index) && (free.length > 1 || namedAsIdentifier(table.columns[index].name));
  const identifiers = await findIdentifiers(table, readable.filter(suspect));
  const causes = Object.entries(REASONS).flatMap(([cause, reason]) => {
    const columns = free.filter(
      (index) => (identifiers.includes(index) ? "identifier" : table.columns[index].type) === cause,
    );
    return columns.length > 0
      ? [`${listed(columns.map((index) => quoted(table.columns[index].name)))}: ${reason}`]
      : [];
  });
  const usable = readable.filter((index) => !identifiers.includes(index));
  if (usable.length === 0) {
    const detail = causes.length > 0 ? ` (${causes.join("; ")}); name any that do with --features` : "";
    throw new DensitasError(
      "no-usable-column",
      `no column besides the label holds measurements or categories${detail}`,
    );
  }
  return {
    sources: usable.map((index) => learningSource(table, index)),
    notes: causes.map((cause) => ({
      code: "unused-column",
      message: `Left out ${cause}. --features chooses the columns.`,
    })),
  };
}
