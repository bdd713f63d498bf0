import type { ReadOptions } from "@densitas/schemas";
import { unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { decode } from "../bytes.ts";
import { damaged, FileFault, listed, quoted } from "../fault.ts";
import { cellOf, type Row } from "../grid.ts";
import { limits, megabyte } from "../limits.ts";
import type { Reader } from "../reader.ts";
import type { ByteSource } from "../source.ts";
import { readRows } from "./rows.ts";

function tooLarge(file: string, what: string): FileFault {
  return new FileFault("too-large", file, `${what}. Save the table as CSV or Parquet, which have no such limit.`);
}

/** A is 1, Z is 26 and AA is 27. */
const columnNumber = (letters: string): number =>
  [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);

/** The cells in the rectangle that a sheet's references reach. Even an empty row costs as much as ten. */
function cellsSpanned(xml: string): number {
  let [height, width] = [0, 10];
  for (const [, letters, row, rest] of xml.matchAll(/\sr=["']([A-Z]*)(\d+)["']([^<>]*)/g)) {
    height = Math.max(height, Number(row));
    if (!rest.endsWith("/")) width = Math.max(width, columnNumber(letters));
  }
  return height * width;
}

/** The library unpacks everything and fills each sheet's rectangle, so both sizes are checked first. */
function checkSize(file: string, bytes: Uint8Array): void {
  const entries = new Map<string, number>();
  // A filter that takes nothing lists the entries without unpacking them.
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      entries.set(name, originalSize + (entries.get(name) ?? 0));
      return false;
    },
  });
  if (!entries.has("xl/workbook.xml")) {
    throw new FileFault(
      "unknown-format",
      file,
      "this zip archive is not an xlsx workbook. Unpack it, or save the table as xlsx or CSV.",
    );
  }
  if ([...entries.values()].reduce((sum, size) => sum + size) > limits.workbookBytes) {
    throw tooLarge(file, `it unpacks to more than the limit of ${limits.workbookBytes / megabyte} MB`);
  }
  const parts = Object.values(unzipSync(bytes, { filter: ({ name }) => /^xl\/.*\.xml$/.test(name) }));
  const cells = parts.reduce((sum, xml) => sum + cellsSpanned(decode(xml)), 0);
  if (cells > limits.cellsAtOnce)
    throw tooLarge(file, `its sheets span more than the limit of ${limits.cellsAtOnce} cells`);
}

/** Reads the sheet that the option names, by name or number, or else the first that holds numbers. */
export async function readXlsx(source: ByteSource, options: ReadOptions): Promise<Reader> {
  const file = source.name;
  if (source.size > limits.workbookBytes)
    throw tooLarge(file, `it is larger than ${limits.workbookBytes / megabyte} MB`);
  const bytes = new Uint8Array(await source.read(0, source.size));
  let sheets: Awaited<ReturnType<typeof readWorkbook<number>>>;
  try {
    checkSize(file, bytes);
    sheets = await readWorkbook(bytes.buffer);
  } catch (error) {
    throw damaged(file, "xlsx", error);
  }
  const names = sheets.map(({ sheet }) => sheet);
  const used = sheets.filter(({ data }) => data.length > 0);
  // A cover sheet, with words alone, is not the table.
  const firstTable = used.find(
    ({ data }) => data.length > 1 && data.some((row) => row.some((cell) => typeof cell === "number")),
  );
  const wanted = options.sheet?.trim().toLowerCase();
  const chosen =
    wanted === undefined
      ? (firstTable ?? used[0])
      : (sheets.find(({ sheet }) => sheet.trim().toLowerCase() === wanted) ?? sheets[Number(wanted) - 1]);
  if (!chosen && wanted === undefined) throw new FileFault("empty-file", file, "its sheets are empty.");
  if (!chosen) {
    const problem = `there is no sheet ${quoted(options.sheet ?? "")}. The sheets are ${listed(names)}.`;
    throw new FileFault("no-such-sheet", file, problem, { option: "sheet" });
  }
  const message = `${file}: read the sheet ${quoted(chosen.sheet)} of ${listed(names)}. --sheet picks another.`;
  const rows = chosen.data.map((cells, index): Row => ({ line: index + 1, cells: cells.map(cellOf) }));
  return readRows(file, rows, options, wanted === undefined && used.length > 1 ? [{ code: "sheet", message }] : []);
}
