import { FileFault, quoted } from "../fault.ts";
import { closes, closingQuote, opens, parseJson, quote } from "../json.ts";
import { limits, megabyte } from "../limits.ts";
import type { Text } from "../text/chunks.ts";

/** One JSON value among many, and the line on which it starts. */
export interface Item {
  readonly value: unknown;
  readonly line: number;
}

/** The end of the value that starts at `start`, or -1 if the text stops within it. */
function valueEnd(json: string, start: number): number {
  for (let at = start, depth = 0; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === quote) at = closingQuote(json, at);
    else if (opens(code)) depth++;
    else if (closes(code)) {
      if (--depth <= 0) return depth === 0 ? at + 1 : at;
    } else if (depth === 0 && (json[at] === "," || json[at] <= " ")) return at;
  }
  return -1;
}

/** Python's NaN and Infinity, which JSON does not have, and whole numbers too long for a double, such as 64-bit keys. */
const unfit = /NaN|-?Infinity|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/;
const textOrUnfit = new RegExp(String.raw`("[^"\\]*(?:\\.[^"\\]*)*")|${unfit.source}`, "g");

/** Puts quotes around what parsing would refuse or round. As text it gets the same treatment as in CSV. */
function strictJson(json: string): string {
  return unfit.test(json) ? json.replace(textOrUnfit, (word, text) => text ?? `"${word}"`) : json;
}

/** The items of one JSON array, or else the values that follow each other as in JSON Lines, a chunk's worth at a time. */
export async function* jsonItems(text: Text, inArray: boolean): AsyncGenerator<{ items: Item[]; share: number }> {
  const { file } = text;
  const decoder = new TextDecoder();
  let json = "";
  let line = 1;
  let expected = (inArray ? "start" : "item") as "start" | "first" | "item" | "comma" | "end";
  for await (const { bytes, share } of text.chunks()) {
    json += decoder.decode(bytes, { stream: true }) + (share === 1 ? " " : "");
    const items: Item[] = [];
    let at = 0;
    for (; at < json.length; at++) {
      const character = json[at];
      if (character === "\n") line++;
      else if (character <= " ") continue;
      else if (expected === "start") expected = "first";
      else if (expected === "comma" && character === ",") expected = "item";
      else if ((expected === "comma" || expected === "first") && character === "]") expected = "end";
      else {
        const end = expected === "comma" || expected === "end" ? at : valueEnd(json, at);
        if (end === at)
          throw new FileFault("bad-json", file, `this is not valid JSON: ${quoted(character)} is out of place.`, {
            line,
          });
        if (end < 0 && share < 1) break;
        const item = json.slice(at, end < 0 ? undefined : end);
        items.push({ value: parseJson(file, strictJson(item), line), line });
        for (let next = item.indexOf("\n"); next >= 0; next = item.indexOf("\n", next + 1)) line++;
        at += item.length - 1;
        if (inArray) expected = "comma";
      }
    }
    json = json.slice(at);
    if (json.length > limits.rowBytes) {
      const problem = `this JSON value does not end within the limit of ${limits.rowBytes / megabyte} MB. Save a large table as an array of records, or as JSON Lines.`;
      throw new FileFault("too-large", file, problem, { line });
    }
    yield { items, share };
  }
  if (inArray && expected !== "end")
    throw new FileFault("bad-json", file, "the JSON is cut short: its array is not closed.", { line });
}
