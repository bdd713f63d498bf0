import { decode } from "./bytes.ts";
import { FileFault } from "./fault.ts";
import { limits, megabyte } from "./limits.ts";
import type { ByteSource } from "./source.ts";
import { openText, startOf } from "./text/chunks.ts";

/** The character code of ". */
export const quote = 34;
const backslash = 92;

const lineAt = (text: string, at: number): number => text.slice(0, at).split("\n").length;

/** Whether a character code is that of [ or {, which differ in one bit. */
export const opens = (code: number): boolean => (code | 32) === 123;
/** Whether a character code is that of ] or }. */
export const closes = (code: number): boolean => (code | 32) === 125;

/** The place of the quote that closes the string at `start`, or the text's end. */
export function closingQuote(json: string, start: number): number {
  let at = start + 1;
  while (at < json.length && json.charCodeAt(at) !== quote) at += json.charCodeAt(at) === backslash ? 2 : 1;
  return at;
}

function checkDepth(file: string, text: string, firstLine: number): void {
  for (let at = 0, depth = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === quote) at = closingQuote(text, at);
    else if (closes(code)) depth--;
    else if (opens(code) && ++depth > limits.jsonDepth) {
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

/** Reads a JSON file such as a model or a prior, within the limits of size and nesting. */
export async function readJson(source: ByteSource): Promise<unknown> {
  const file = source.name;
  if (source.size > limits.jsonBytes) throw tooLarge(file);
  const { bytes } = await startOf(await openText(source, undefined), limits.jsonBytes + 1);
  if (bytes.length > limits.jsonBytes) throw tooLarge(file);
  const json = decode(bytes);
  if (json.trim() === "") throw new FileFault("empty-file", file, "it is empty.");
  return parseJson(file, json);
}

/** The bytes of a model's file. Refuses one that `readJson` would not take back. */
export function modelBytes(file: string, model: unknown): Uint8Array {
  try {
    const bytes = new TextEncoder().encode(`${JSON.stringify(model)}\n`);
    if (bytes.length <= limits.jsonBytes) return bytes;
  } catch (error) {
    // A RangeError is a text too long for a string.
    if (!(error instanceof RangeError)) throw error;
  }
  const problem = `the model would be larger than the limit of ${limits.jsonBytes / megabyte} MB, and could not be opened again. Use fewer rows, columns or classes, or a simpler model.`;
  throw new FileFault("too-large", file, problem);
}
