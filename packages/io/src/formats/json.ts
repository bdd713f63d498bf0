import type { Note, ReadOptions } from "@densitas/schemas";
import { counted, FileFault, listed, quoted } from "../fault.ts";
import { type Cell, cellOf, gridOf, type Row } from "../grid.ts";
import { checkWidth, findLayout } from "../layout.ts";
import type { Part, Reader } from "../reader.ts";
import type { Text } from "../text/chunks.ts";
import { type Item, jsonItems } from "./json-values.ts";
import { rowsInPart } from "./rows.ts";

type Items = () => AsyncIterable<{ items: Item[]; share: number }>;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The records in a document that is one object: pandas' layouts, arrays by column, a wrapped array, or one record. */
function recordsIn(file: string, document: Record<string, unknown>, notes: Note[]): unknown[] {
  const entries = Object.entries(document);
  if (document.format === "densitas-model")
    throw new FileFault("unknown-format", file, "this is a model, where a table is needed.");
  if (Array.isArray(document.columns) && Array.isArray(document.data) && document.data.every(Array.isArray)) {
    return [document.columns.map(String), ...document.data];
  }
  const tables = entries.filter(
    ([, value]) => Array.isArray(value) && typeof value[0] === "object" && value[0] !== null,
  );
  if (tables.length > 1)
    throw new FileFault(
      "ambiguous-layout",
      file,
      `it holds several tables: ${listed(tables.map(([key]) => key))}. Keep one.`,
    );
  if (tables.length === 1) {
    if (entries.length > 1)
      notes.push({ code: "json-key", message: `${file}: read the table under ${quoted(tables[0][0])}.` });
    return tables[0][1] as unknown[];
  }
  const isColumn = (value: unknown): boolean =>
    Array.isArray(value) || (isRecord(value) && Object.keys(value).every((key) => /^\d+$/.test(key)));
  const columns = entries
    .filter(([, value]) => isColumn(value))
    .map(([key, value]) => [key, Object.values(value as object)] as const);
  if (columns.length === 0)
    return entries.length > 1 && entries.every(([, value]) => isRecord(value)) ? Object.values(document) : [document];
  const uneven = columns.find(([, cells]) => cells.length !== columns[0][1].length);
  if (uneven) {
    const problem = `it has ${counted(uneven[1].length, "value")}, where ${quoted(columns[0][0])} has ${columns[0][1].length}.`;
    throw new FileFault("ragged-row", file, problem, { column: uneven[0] });
  }
  return columns[0][1].map((_, row) => Object.fromEntries(columns.map(([key, cells]) => [key, cells[row]])));
}

/** Records by their keys, in the order in which they first appear. A nested record gives columns such as `bill.length`. */
function recordReader(file: string, items: Items, notes: () => Note[]): Reader {
  const header: string[] = [];
  const places = new Map<string, number>();
  const place = (record: Record<string, unknown>, prefix: string, cells: Cell[], line: number): Cell[] => {
    for (const [key, value] of Object.entries(record)) {
      const name = prefix + key.trim();
      if (isRecord(value)) place(value, `${name}.`, cells, line);
      else {
        const column = places.get(name) ?? header.length;
        if (column === header.length) {
          places.set(name, column);
          header.push(name);
          checkWidth(file, header.length);
        }
        if (cells[column] !== undefined)
          throw new FileFault("duplicate-column", file, "this record has two such keys.", { line, column: name });
        cells[column] = cellOf(value);
      }
    }
    return cells;
  };
  const rowOf = ({ value, line }: Item): Row => {
    if (isRecord(value)) return { line, cells: place(value, "", [], line) };
    throw new FileFault("ragged-row", file, `${quoted(JSON.stringify(value))} is not a record like those before it.`, {
      line,
    });
  };
  return { header, notes, parts: () => inParts(items, rowOf, () => header.length) };
}

async function* inParts(items: Items, rowOf: (item: Item) => Row, width: () => number): AsyncGenerator<Part> {
  for await (const chunk of items()) {
    let rows: Row[] = [];
    for (const [index, item] of chunk.items.entries()) {
      rows.push(rowOf(item));
      if (rows.length < rowsInPart(width()) && index + 1 < chunk.items.length) continue;
      yield { grid: gridOf(rows, width()), share: chunk.share };
      rows = [];
    }
  }
}

/** Arrays as rows, the first of which may be a header, or single values as one column. */
function arrayReader(
  file: string,
  items: Items,
  head: readonly Item[],
  options: ReadOptions,
  notes: () => Note[],
): Reader {
  const cellsOf = ({ value }: Item): Cell[] => (Array.isArray(value) ? value : [value]).map(cellOf);
  const rows = head.slice(0, 1000).map((item, index) => ({ line: index + 1, cells: cellsOf(item) }));
  const found = findLayout(file, rows, {
    skip: 0,
    header: Array.isArray(head[0].value) ? undefined : false,
    ...options,
  });
  const { header, width, dataLine } = found.layout;
  const rowOf = (item: Item): Row => {
    const cells = cellsOf(item);
    if (cells.length === width) return { line: item.line, cells };
    throw new FileFault(
      "ragged-row",
      file,
      `this row has ${counted(cells.length, "cell")} where the others have ${width}.`,
      { line: item.line },
    );
  };
  async function* body(): ReturnType<Items> {
    let skipped = dataLine - 1;
    for await (const chunk of items()) {
      yield { items: chunk.items.slice(skipped), share: chunk.share };
      skipped = Math.max(0, skipped - chunk.items.length);
    }
  }
  return { header, notes: () => [...notes(), ...found.notes], parts: () => inParts(body, rowOf, () => width) };
}

/** Reads JSON and JSON Lines. `start` is the text's first characters. */
export async function readJsonTable(text: Text, start: string, options: ReadOptions): Promise<Reader> {
  const { file } = text;
  const inArray = /^\s*\[/.test(start) && !/^\s*\[[^[\n]*\]\s*\[/.test(start);
  let items: Items = () => jsonItems(text, inArray);
  let head: Item[] = [];
  for await (const chunk of items()) {
    head = head.concat(chunk.items);
    if (head.length > 20) break;
  }
  const own: Note[] = [];
  if (!inArray && head.length === 1 && isRecord(head[0].value)) {
    // The parser keeps no places within a value, so these rows count as lines.
    head = recordsIn(file, head[0].value, own).map((value, index) => ({ value, line: index + 1 }));
    items = async function* () {
      yield { items: head, share: 1 };
    };
  }
  if (head.length === 0) throw new FileFault("empty-file", file, "it has no rows of data.");
  const notes = (): Note[] => [...text.notes(), ...own];
  return isRecord(head[0].value) ? recordReader(file, items, notes) : arrayReader(file, items, head, options, notes);
}
