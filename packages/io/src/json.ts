import { FileFault } from "./fault.ts";
import { limits, megabyte } from "./limits.ts";
import type { ByteSource } from "./source.ts";
import { decode, openText, startOf, type Text } from "./text/chunks.ts";

const lineAt = (text: string, at: number): number => text.slice(0, at).split("\n").length;

function checkDepth(file: string, text: string, firstLine: number): void {
  for (let at = 0, depth = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 34) {
      for (at++; at < text.length && text.charCodeAt(at) !== 34; at++) if (text.charCodeAt(at) === 92) at++;
    } else if ((code | 32) === 125) depth--;
    else if ((code | 32) === 123 && ++depth > limits.jsonDepth) {
      const place = { line: firstLine - 1 + lineAt(text, at) };
      throw new FileFault("too-large", file, `the JSON is nested more than ${limits.jsonDepth} levels deep.`, place);
    }
  }
}

/** Parses JSON that starts on `firstLine` of a file. */
export function parseJson(file: string, text: string, firstLine = 1): unknown {
  if (text.length > limits.jsonDepth) checkDepth(file, text, firstLine);
  try {
    return JSON.parse(text);
  } catch (error) {
    const reason = (error as SyntaxError).message;
    const at = /position (\d+)/.exec(reason);
    const line = at ? firstLine - 1 + lineAt(text, Number(at[1])) : text.trim().includes("\n") ? undefined : firstLine;
    const problem = `this is not valid JSON, or it is cut short (${reason.replace(/ (?:in JSON )?at position.*/s, "")}).`;
    throw new FileFault("bad-json", file, problem, { line });
  }
}

function tooLarge(file: string): FileFault {
  return new FileFault(
    "too-large",
    file,
    `it is larger than the limit of ${limits.jsonBytes / megabyte} MB for a JSON document.`,
  );
}

/** The one JSON document that a text holds. */
export async function wholeJson(text: Text): Promise<unknown> {
  const { bytes } = await startOf(text, limits.jsonBytes + 1);
  if (bytes.length > limits.jsonBytes) throw tooLarge(text.file);
  const json = decode(bytes);
  if (json.trim() === "") throw new FileFault("empty-file", text.file, "it is empty.");
  return parseJson(text.file, json);
}

/** Reads a JSON file such as a model or a prior, within the limits of size and nesting. */
export async function readJson(source: ByteSource): Promise<unknown> {
  if (source.size > limits.jsonBytes) throw tooLarge(source.name);
  return wholeJson(await openText(source, undefined));
}
