import type { ReadOptions } from "@densitas/schemas";
import { decode } from "./bytes.ts";
import { FileFault } from "./fault.ts";
import { readDelimited } from "./formats/delimited.ts";
import type { Reader } from "./reader.ts";
import type { ByteSource } from "./source.ts";
import { openText, startOf } from "./text/chunks.ts";

/** Formats that are not read, by their first bytes. */
const otherFormats: readonly (readonly [string, string])[] = [
  ["\xd0\xcf\x11\xe0", "an old or password-protected Excel workbook"],
  ["%PDF", "a PDF document"],
  ["\x89PNG", "a picture"],
  ["\xff\xd8\xff", "a picture"],
  ["\x93NUMPY", "a numpy array"],
  ["ARROW1", "an Arrow file"],
  ["SQLite format", "an SQLite database"],
  ["\x28\xb5\x2f\xfd", "packed with zstd"],
  ["\xfd7zXZ", "packed with xz"],
  ["BZh91AY", "packed with bzip2"],
  ["<!DOCTYPE", "a web page"],
  ["<html", "a web page"],
  ["<?xml", "XML"],
];

/** The reader for a source's format, which its first bytes tell. The code for a format is loaded when it is met. */
export async function readerFor(source: ByteSource, options: ReadOptions): Promise<Reader> {
  const file = source.name;
  if (source.size === 0) throw new FileFault("empty-file", file, "it is empty.");
  const magic = String.fromCharCode(...(await source.read(0, 16)));
  if (magic.startsWith("PK\x03\x04")) return (await import("./formats/xlsx.ts")).readXlsx(source, options);
  if (/^PAR1[^ -~\s]/.test(magic)) return (await import("./formats/parquet.ts")).readParquet(source);
  const other = otherFormats.find(([start]) => magic.toLowerCase().startsWith(start.toLowerCase()));
  if (other)
    throw new FileFault("unknown-format", file, `this is ${other[1]}. Save the table as CSV, JSON, xlsx or Parquet.`);
  const text = await openText(source, options.encoding);
  const start = decode((await startOf(text, 1)).bytes.subarray(0, 65_536));
  if (/^\s*(?:(?:#|\/\/|```).*[\r\n]\s*){1,50}(?:\[\s*)?\{\s*"/.test(start)) {
    const problem = "this looks like JSON under a comment, and JSON has no comments. Remove the lines above it.";
    throw new FileFault("unknown-format", file, problem, { line: 1 });
  }
  // A header such as [mm],[kg] or [Na+] is not JSON.
  const isJson =
    /^\s*(?:\{\s*(?:["}]|'.*':|$)|\[\s*(?:[[\]{"]|-?\d[\d.e+-]*\s*(?:,|\]\s*$)|(?:null|true|false|NaN)\b|$))/.test(
      start,
    );
  return isJson
    ? (await import("./formats/json.ts")).readJsonTable(text, start, options)
    : readDelimited(text, options);
}
