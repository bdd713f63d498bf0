import { FileFault } from "../fault.ts";
import { limits, megabyte } from "../limits.ts";
import type { Text } from "./chunks.ts";

/** Whole rows of text, at the start of a buffer that nothing else uses. */
interface Cut {
  readonly bytes: Uint8Array;
  /** How many of its lines lie above the data. */
  readonly skipped: number;
  readonly last: boolean;
  readonly share: number;
}

const [lineFeed, carriageReturn, space, quote] = [10, 13, 32, 34];
/** The last piece keeps at least this many bytes, so that a footer lies within it. */
const tail = 4096;
/** The lines above the data are parsed the slow way, so their piece is kept to this size. */
const firstPiece = 16_384;
/** A text's last bytes up to here stay whole. So in a small file, not even rounding depends on how rows are spelled. */
const smallText = 65_536;

/** The fault of a row past the limit. */
export function rowTooLong(file: string): FileFault {
  return new FileFault("too-large", file, `a row is longer than the limit of ${limits.rowBytes / megabyte} MB.`);
}

function endsLine(bytes: Uint8Array, at: number): boolean {
  return bytes[at] === lineFeed || (bytes[at] === carriageReturn && bytes[at + 1] !== lineFeed);
}

/** The end of the last whole row before `limit`, or 0. A quote opens a cell only at the cell's start. */
function lastRowEnd(bytes: Uint8Array, limit: number, separator: number, mayHoldQuote: boolean): number {
  let end = limit;
  while (end > 0 && !endsLine(bytes, end - 1)) end--;
  const lastQuote = mayHoldQuote && end > 0 ? bytes.lastIndexOf(quote, end - 1) : -1;
  // A quote straight after a letter or digit opens nothing, so the line end that follows is outside all quotes.
  const before = bytes[lastQuote - 1];
  if (lastQuote < 0 || (before > quote && before !== separator)) return end;
  end = 0;
  for (let at = 0; at < limit; at++) {
    const byte = bytes[at];
    if (byte > quote) continue;
    if (byte === quote) {
      let start = at - 1;
      while (bytes[start] === space && separator !== space) start--;
      if (start >= end && bytes[start] !== separator && !(separator === space && bytes[start] === 9)) continue;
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
 * Cuts text into pieces of whole rows, at places that depend on the text alone. The `skipped` lines at the top are not
 * searched for quotes. Buffers that the caller puts into `spare` are used again, which keeps memory flat.
 */
export async function* cut(
  text: Text,
  separator: string,
  skipped: number,
  spare: ArrayBufferLike[],
): AsyncGenerator<Cut> {
  const copyOf = (start: Uint8Array, more: Uint8Array = new Uint8Array(0)): Uint8Array => {
    const length = start.length + more.length;
    const buffer = spare.pop();
    const size = length < 65_536 ? length : length + 65_536;
    const bytes = new Uint8Array(buffer && buffer.byteLength >= length ? buffer : new ArrayBuffer(size), 0, length);
    bytes.set(start);
    bytes.set(more, start.length);
    return bytes;
  };
  let rest: Uint8Array = new Uint8Array(0);
  let toSkip = skipped;
  for await (const chunk of text.chunks()) {
    const { share } = chunk;
    if (share === 1 && rest.length + chunk.bytes.length <= smallText) {
      rest = copyOf(rest, chunk.bytes);
      continue;
    }
    for (let at = 0, end = 0; at < chunk.bytes.length; at = end) {
      end = at + (toSkip > 0 && rest.length < firstPiece ? firstPiece : megabyte);
      const added = chunk.bytes.subarray(at, end);
      const bytes = copyOf(rest, added);
      const limit = bytes.length - tail;
      let [from, lines] = [0, 0];
      for (let next = 0; next < limit && lines < toSkip; next++) {
        if (endsLine(bytes, next)) [from, lines] = [next + 1, lines + 1];
      }
      const mayHoldQuote = added.includes(quote) || rest.includes(quote);
      const rows =
        lines < toSkip || limit < tail
          ? 0
          : lastRowEnd(bytes.subarray(from), limit - from, separator.charCodeAt(0), mayHoldQuote);
      rest = bytes.slice(from + rows);
      if (from + rows === 0) spare.push(bytes.buffer);
      else yield { bytes: bytes.subarray(0, from + rows), skipped: lines, last: false, share };
      toSkip -= lines;
      if (rest.length > limits.rowBytes) {
        // An unclosed quote looks like an endless row; parsing names its line.
        if (mayHoldQuote) yield { bytes: rest, skipped: toSkip, last: false, share };
        throw rowTooLong(text.file);
      }
    }
  }
  yield { bytes: rest, skipped: toSkip, last: true, share: 1 };
}
