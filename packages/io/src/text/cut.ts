import { FileFault } from "../fault.ts";
import { limits, megabyte } from "../limits.ts";
import { joinBytes } from "../source.ts";
import type { Chunk, Text } from "./chunks.ts";

const [lineFeed, carriageReturn, space, quote] = [10, 13, 32, 34];
/** The last piece keeps at least this many bytes, so that a footer lies within it. */
const tail = 4096;

function endsLine(bytes: Uint8Array, at: number): boolean {
  return bytes[at] === lineFeed || (bytes[at] === carriageReturn && bytes[at + 1] !== lineFeed);
}

/** The end of the last whole row before `limit`, or 0. A quote opens a cell only at the cell's start. */
function lastRowEnd(bytes: Uint8Array, limit: number, separator: number, hasQuote: boolean): number {
  let end = 0;
  if (!hasQuote) {
    for (end = limit; end > 0 && !endsLine(bytes, end - 1); ) end--;
    return end;
  }
  for (let at = 0; at < limit; at++) {
    const byte = bytes[at];
    if (byte > quote) continue;
    if (byte === quote) {
      let before = at - 1;
      while (bytes[before] === space && separator !== space) before--;
      if (before >= end && bytes[before] !== separator) continue;
      do {
        at++;
        while (at < limit && bytes[at] !== quote) at++;
      } while (at < limit && bytes[++at] === quote);
      at--;
    } else if (endsLine(bytes, at)) end = at + 1;
  }
  return end;
}

/**
 * Cuts text into pieces of whole rows, at places that depend on the text alone. `skipped` lines at the top are not
 * searched for quotes. The first piece is small, since it is parsed the slow way.
 */
export async function* cut(
  text: Text,
  separator: string,
  skipped: number,
): AsyncGenerator<Chunk & { last: boolean; skipped: number }> {
  let rest: Uint8Array = new Uint8Array(0);
  let restHasQuote = false;
  let toSkip = skipped;
  let first = true;
  for await (const { bytes, share } of text.chunks()) {
    const hasQuote: boolean = restHasQuote || bytes.includes(quote);
    rest = rest.length === 0 ? bytes : joinBytes([rest, bytes]);
    for (let reach = first ? 32_768 : megabyte; rest.length >= Math.min(reach + tail, megabyte); ) {
      const limit = Math.min(reach, rest.length - tail);
      let [from, lines] = [0, 0];
      for (let at = 0; at < limit && lines < toSkip; at++) {
        if (endsLine(rest, at)) [from, lines] = [at + 1, lines + 1];
      }
      const body =
        lines < toSkip ? 0 : lastRowEnd(rest.subarray(from), limit - from, separator.charCodeAt(0), hasQuote);
      if (from + body > 0) {
        yield { bytes: rest.subarray(0, from + body), share, last: false, skipped: lines };
        rest = rest.subarray(from + body);
        toSkip -= lines;
        first = false;
        reach = megabyte + tail;
      } else if (limit < rest.length - tail) reach *= 2;
      else break;
    }
    if (rest.length > limits.rowBytes) {
      // An unclosed quote looks like an endless row; parsing names its line.
      if (hasQuote) yield { bytes: rest, share, last: false, skipped: toSkip };
      throw new FileFault(
        "too-large",
        text.file,
        `a row is longer than the limit of ${limits.rowBytes / megabyte} MB.`,
      );
    }
    restHasQuote = hasQuote && rest.includes(quote);
  }
  yield { bytes: rest, share: 1, last: true, skipped: toSkip };
}
