import { DensitasError, type Note, type Sample, type Variable } from "@densitas/core";
import { listed, nameFinder, quoted, range, variablesOf } from "@densitas/core/internal";
import type { Batch, BatchRequest, ResultField, Table } from "@densitas/schemas";
import { type Coder, fixedCoder, growingCoder } from "./categories.ts";

/** The index of a column that the table lacks, whose cells are all missing. */
const ABSENT = -1;

/** A column to read: as numbers, or through a coder as categories. */
export interface Source {
  readonly index: number;
  readonly name: string;
  readonly coder?: Coder;
}

/** What to read from a table. */
export interface Plan {
  /** The model's variables. */
  readonly sources: readonly Source[];
  readonly weights?: Source;
  /** Columns that go along with the rows, such as the label. */
  readonly extras?: readonly Source[];
  /** Whether to carry every column as typed, to be shown beside the results. */
  readonly echo?: boolean;
}

/** Consecutive rows of a table. */
export interface Rows {
  readonly sample: Sample;
  readonly extras: readonly Float64Array[];
}

/** The column of this name, to be read as numbers. */
export function numberSource(table: Table, name: string): Source {
  const index = table.find(name);
  return { index, name: table.columns[index].name };
}

/** The column of weights, if one is named. */
export function weightSource(table: Table, name: string | undefined): Source | undefined {
  return name === undefined ? undefined : numberSource(table, name);
}

/** A column to learn from, read as what it holds. */
export function learningSource(table: Table, index: number): Source {
  const { name, type } = table.columns[index];
  if (type === "date") {
    const message = `column ${quoted(name)} holds dates or times; turn them into numbers, or give --types ${name}=category`;
    throw new DensitasError("not-a-number", message, { column: name });
  }
  return { index, name, coder: type === "category" || type === "text" ? growingCoder(name) : undefined };
}

/** The columns of a table that hold a model's variables. A model without names takes the numeric ones in order. */
export function modelSources(
  table: Table,
  dimension: number,
  variables: readonly Variable[] | undefined,
  coderOf: (name: string, categories: readonly string[]) => Coder = fixedCoder,
): Source[] {
  if (variables) {
    const find = nameFinder(table.columns.map(({ name }) => name));
    return variables.map(({ name, categories, idle }) => ({
      index: idle && Number.isNaN(find(name)) ? ABSENT : table.find(name),
      name,
      coder: categories && coderOf(name, categories),
    }));
  }
  // Without rows, nothing tells which columns are numeric.
  if (table.size === 0) return variablesOf(dimension).map(({ name }) => ({ index: ABSENT, name }));
  const sources = table.columns.flatMap(({ name, type }, index) => (type === "number" ? [{ index, name }] : []));
  if (sources.length === dimension) return sources;
  const message = `the model has no column names and takes ${dimension} numeric columns, but ${table.name} has ${sources.length}`;
  throw new DensitasError("shape-mismatch", message);
}

/** The variables of these sources, with the categories seen so far. */
export function variablesFrom(sources: readonly Source[]): Variable[] {
  return sources.map(({ name, coder }) => (coder ? { name, categories: [...coder.categories] } : { name }));
}

function allSources({ sources, weights, extras = [] }: Plan): Source[] {
  return [...sources, ...extras, ...(weights ? [weights] : [])];
}

function emptyBatch({ numbers, categories, texts }: Required<BatchRequest>): Batch {
  return {
    size: 0,
    lines: new Uint32Array(),
    numbers: numbers.map(() => new Float64Array()),
    categories: categories.map(() => ({ codes: new Float64Array(), categories: [] })),
    texts: texts.map(() => ({ bytes: new Uint8Array(), starts: new Uint32Array(), ends: new Uint32Array() })),
  };
}

/**
 * Reads a table in batches, as samples. `input` holds the batch's cells as typed, where the plan asks for that.
 * A table without rows gives one empty batch, so that its results still get their header.
 */
export async function* readRows(table: Table, plan: Plan): AsyncGenerator<Rows & { input: ResultField }> {
  const all = allSources(plan).filter(({ index }) => index !== ABSENT);
  const [numeric, coded] = [all.filter(({ coder }) => !coder), all.filter(({ coder }) => coder)];
  const indices = (sources: readonly Source[]): number[] => sources.map(({ index }) => index);
  const texts = plan.echo ? range(table.columns.length) : [];
  const request = { numbers: indices(numeric), categories: indices(coded), texts };
  for await (const batch of table.size === 0 ? [emptyBatch(request)] : table.read(request)) {
    const cells = (source: Source): Float64Array =>
      source.index === ABSENT
        ? new Float64Array(batch.size).fill(Number.NaN)
        : (source.coder?.code(batch.categories[coded.indexOf(source)]) ?? batch.numbers[numeric.indexOf(source)]);
    const { size, lines } = batch;
    const columns = plan.sources.map(cells);
    yield {
      sample: {
        columns,
        size,
        lines,
        weights: plan.weights && cells(plan.weights),
        variables: variablesFrom(plan.sources),
      },
      extras: plan.extras?.map(cells) ?? [],
      input: { columns: texts.map((index) => ({ name: table.columns[index].name, cells: batch.texts[index] })) },
    };
  }
}

/** Names the columns that a model would have used, if they held anything. */
export function emptyColumnNotes(table: Table, sources: readonly Source[], variables?: readonly Variable[]): Note[] {
  const isEmpty = ({ index }: Source, at: number): boolean =>
    table.columns[index]?.type === "empty" && !variables?.[at].idle;
  const names = sources.filter(isEmpty).map(({ name }) => quoted(name));
  const message = `${table.name} has no value at all in ${listed(names)}, so the rows are judged without.`;
  return table.size > 0 && names.length > 0 ? [{ code: "empty-column", message }] : [];
}

/** What there is to say after reading. */
export function readingNotes(table: Table, plan: Plan): Note[] {
  return [...table.notes(), ...allSources(plan).flatMap(({ coder }) => coder?.notes() ?? [])];
}
