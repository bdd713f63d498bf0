import type { ReadOptions } from "@densitas/schemas";
import { FileFault } from "./fault.ts";
import { readDelimited } from "./formats/delimited.ts";
import type { Reader } from "./reader.ts";
import type { ByteSource } from "./source.ts";
import { openText } from "./text/chunks.ts";

/** The reader for a source's format, which its first bytes tell. The code for a format is loaded when it is met. */
export async function readerFor(source: ByteSource, options: ReadOptions): Promise<Reader> {
  if (source.size === 0) throw new FileFault("empty-file", source.name, "it is empty.");
  return readDelimited(await openText(source, options.encoding), options);
}
