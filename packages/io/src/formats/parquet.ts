import {
  type AsyncBuffer,
  type ColumnData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type SchemaElement,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { damaged, FileFault } from "../fault.ts";
import { type Cell, cellOf, type Grid } from "../grid.ts";
import { checkWidth } from "../layout.ts";
import { limits, unpackedLimit } from "../limits.ts";
import type { Part, Reader } from "../reader.ts";
import type { ByteSource } from "../source.ts";
import { rowsInPart } from "./rows.ts";

const ticksPerMillisecond = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

const timeUnits = new Map<unknown, keyof typeof ticksPerMillisecond>([
  ["TIME_MILLIS", "MILLIS"],
  ["TIME_MICROS", "MICROS"],
]);

/** How a column's values become cells. The library gives times of day as counts, and decimals with a rounding error. */
function cellReader(element: SchemaElement): (value: unknown) => Cell {
  const { logical_type: logical, converted_type: converted, scale } = element;
  const unit = logical?.type === "TIME" ? logical.unit : timeUnits.get(converted);
  if (unit) {
    return (value) =>
      value === null ? "" : (new Date(Number(value) / ticksPerMillisecond[unit]).toJSON()?.slice(11, -1) ?? "");
  }
  if (converted !== "DECIMAL" || !scale || scale > 100) return cellOf;
  return (value) => (typeof value === "number" ? Number(value.toFixed(scale)) : cellOf(value));
}

/** A column of one row group: its finite numbers, and any other cells as text. */
interface GroupColumn {
  readonly values: Float64Array;
  texts?: string[];
}

function gridAt(group: readonly (GroupColumn | undefined)[], start: number, size: number, firstLine: number): Grid {
  const width = group.length;
  const values = new Float64Array(size * width);
  group.forEach((cells, column) => {
    for (let row = 0; cells && row < size; row++) values[row * width + column] = cells.values[start + row];
  });
  const text = (cell: number): string =>
    Number.isNaN(values[cell])
      ? (group[cell % width]?.texts?.[start + Math.floor(cell / width)] ?? "")
      : String(values[cell]);
  const lines = new Uint32Array(size).map((_, row) => firstLine + row);
  return { size, width, lines, lineCount: 0, passed: [], values, text };
}

/** Reads a Parquet file, one row group at a time. Its rows count as lines, from 1. */
export async function readParquet(source: ByteSource): Promise<Reader> {
  const { name } = source;
  const guarded = async <Result>(work: () => Promise<Result>): Promise<Result> => {
    try {
      return await work();
    } catch (error) {
      throw damaged(name, "Parquet", error);
    }
  };
  const file: AsyncBuffer = {
    byteLength: source.size,
    slice: async (start, end) => new Uint8Array(await source.read(Math.max(0, start), end ?? source.size)).buffer,
  };
  const { metadata, elements } = await guarded(async () => {
    const metadata = await parquetMetadataAsync(file);
    const unpacked = metadata.row_groups.flatMap((group) =>
      group.columns.map((chunk) => Number(chunk.meta_data?.total_uncompressed_size)),
    );
    if (unpacked.reduce((sum, size) => sum + size, 0) > unpackedLimit(source.size)) {
      throw new FileFault(
        "too-large",
        name,
        `it unpacks to more than ${limits.packingRatio} times its size, which is the limit.`,
      );
    }
    // pandas stores an unnamed index as a column of its own.
    const elements = parquetSchema(metadata).children.map(({ element }) => element);
    return { metadata, elements: elements.filter((element) => !/^__index_level_\d+__$/.test(element.name)) };
  });
  const header = elements.map((element) => element.name.trim());
  const width = header.length;
  checkWidth(name, width);

  async function readColumn(element: SchemaElement, rowStart: number, size: number): Promise<GroupColumn> {
    const column: GroupColumn = { values: new Float64Array(size).fill(Number.NaN) };
    const read = cellReader(element);
    const chunks: ColumnData[] = [];
    const onChunk = (chunk: ColumnData): void => void chunks.push(chunk);
    await parquetRead({
      file,
      metadata,
      compressors,
      columns: [element.name],
      rowStart,
      rowEnd: rowStart + size,
      onChunk,
    });
    let row = 0;
    for (const { columnData } of chunks) {
      for (let at = 0; at < columnData.length && row < size; at++, row++) {
        const value = columnData[at];
        const cell = read === cellOf && typeof value === "number" ? value : read(value);
        if (typeof cell === "number" && Number.isFinite(cell)) column.values[row] = cell;
        else if (cell !== "") {
          column.texts ??= new Array<string>(size).fill("");
          column.texts[row] = String(cell);
        }
      }
    }
    if (row < size) throw new Error("a column has too few rows");
    return column;
  }

  async function* parts(wanted?: ReadonlySet<number>): AsyncGenerator<Part> {
    let before = 0;
    for (const { num_rows } of metadata.row_groups) {
      const rows = Number(num_rows);
      if (rows === 0) continue;
      if (!(rows * width <= limits.cellsAtOnce)) {
        const problem = `a row group has more than the limit of ${limits.cellsAtOnce} cells. Write it with smaller groups.`;
        throw new FileFault("too-large", name, problem);
      }
      const group: (GroupColumn | undefined)[] = [];
      for (const [index, element] of elements.entries()) {
        group.push(wanted?.has(index) === false ? undefined : await guarded(() => readColumn(element, before, rows)));
      }
      for (let start = 0; start < rows; start += rowsInPart(width)) {
        const size = Math.min(rowsInPart(width), rows - start);
        yield {
          grid: gridAt(group, start, size, before + start + 1),
          share: (before + start + size) / Number(metadata.num_rows),
        };
      }
      before += rows;
    }
  }
  return { header, notes: () => [], parts };
}
