import type { DecimalMark } from "../cells/number.ts";
import type { Grid } from "../grid.ts";
import { cellTexts } from "./cell-texts.ts";
import { decimalValue } from "./decimal.ts";

/** Working memory, shared by all scans: a grid is good until the next scan. */
let scratch: { values: Float64Array; starts: Int32Array; ends: Int32Array } | undefined;

/**
 * The fast path for the bulk of a large file: splits regular rows and reads their plain numbers in one pass over the
 * bytes, making no strings. It gives up on a piece with anything else in it (a row of another length, an empty row,
 * a line end or quote inside quotes), which then takes the general path. The piece must end with a line end.
 */
export function scan(bytes: Uint8Array, separator: string, mark: DecimalMark, width: number): Grid | undefined {
  if (!scratch || scratch.values.length < bytes.length) {
    const size = bytes.length + 65_536;
    scratch = { values: new Float64Array(size), starts: new Int32Array(size), ends: new Int32Array(size) };
  }
  const { values, starts, ends } = scratch;
  const assumed = { mark, sure: new Int32Array(width), doubtful: new Int32Array(width) };
  const cells = scanCells(
    bytes,
    separator.charCodeAt(0),
    mark.charCodeAt(0),
    values,
    starts,
    ends,
    assumed.sure,
    assumed.doubtful,
  );
  if (cells < 0) return undefined;
  const size = cells / width;
  const lines = new Uint32Array(size);
  for (let row = 0; row < size; row++) lines[row] = row + 1;
  const text = cellTexts(bytes, starts, ends);
  return { size, width, lines, lineCount: size, passed: [], values, assumed, spans: { bytes, starts, ends }, text };
}

/** Fills the arrays and returns the number of cells, or -1. Bytes: 9 tab, 10 and 13 line ends, 32 space, 34 quote. */
function scanCells(
  bytes: Uint8Array,
  separator: number,
  mark: number,
  values: Float64Array,
  starts: Int32Array,
  ends: Int32Array,
  sure: Int32Array,
  doubtful: Int32Array,
): number {
  const width = sure.length;
  const length = bytes.length | 0;
  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  const point = mark === separator ? -1 : mark;
  let cell = 0;
  let column = 0;
  for (let at = 0; at < length; at++) {
    let byte = bytes[at];
    while (byte === 32) byte = bytes[++at];
    const quoted = byte === 34;
    if (quoted) byte = bytes[++at];
    starts[cell] = at;

    // Sign, digits with one mark among them, exponent. Up to nine leading digits stay in integer arithmetic.
    const negative = byte === 45;
    if (negative) byte = bytes[++at];
    const first = at;
    let high = 0;
    let low = 0;
    let lowDigits = 0;
    let markAt = -1;
    for (; ; byte = bytes[++at]) {
      const digit = byte - 48;
      if (digit >>> 0 < 10) {
        if (lowDigits === 0 && high < 1e8) high = (high * 10 + digit) | 0;
        else {
          low = low * 10 + digit;
          lowDigits++;
        }
      } else if (byte === point && markAt < 0) {
        markAt = at;
        // Fractions are long, so they go four digits at a time: each byte is a digit if it and it plus 6 are 0x3_.
        for (; at + 4 < length; at += 4) {
          const word = view.getInt32(at + 1, true);
          if ((word & 0xf0f0f0f0) !== 0x30303030 || ((word + 0x06060606) & 0xf0f0f0f0) !== 0x30303030) break;
          const pairs = (Math.imul(word & 0x0f0f0f0f, 2561) >>> 8) & 0x00ff00ff;
          const four = Math.imul(pairs, 6_553_601) >>> 16;
          if (lowDigits === 0 && high < 1e5) high = (high * 10_000 + four) | 0;
          else {
            low = low * 10_000 + four;
            lowDigits += 4;
          }
        }
      } else break;
    }
    let isNumber = at - first > (markAt < 0 ? 0 : 1) && at - first < 100;
    let exponent = markAt < 0 ? 0 : markAt + 1 - at;
    let inDoubt = exponent === -3 && markAt > first && markAt - first <= 3 && bytes[first] !== 48;
    if (isNumber && (byte | 32) === 101) {
      byte = bytes[++at];
      const sign = byte === 45 ? -1 : 1;
      if (byte === 45 || byte === 43) byte = bytes[++at];
      let power = 0;
      isNumber = byte >= 48 && byte <= 57;
      for (; byte >= 48 && byte <= 57 && power < 1000; byte = bytes[++at]) power = power * 10 + byte - 48;
      exponent += sign * power;
      inDoubt = false;
    }
    const numberEnd = at;

    if (quoted) {
      for (; byte !== 34; byte = bytes[++at]) if (byte === 10 || byte === 13) return -1;
    } else {
      for (; byte !== separator && byte !== 10 && byte !== 13; byte = bytes[++at]) {
        if (byte === 9 && separator === 32) return -1;
      }
    }
    let end = at;
    if (end !== numberEnd) while (end > starts[cell] && bytes[end - 1] === 32) end--;
    ends[cell] = end;
    const value = isNumber && end === numberEnd ? decimalValue(high, low, lowDigits, exponent) : Number.NaN;
    values[cell++] = negative ? -value : value;
    if (markAt >= 0 && !Number.isNaN(value)) (inDoubt ? doubtful : sure)[column]++;

    if (quoted) byte = bytes[++at];
    if (separator === 32 && byte === 32) {
      while (bytes[at + 1] === 32) at++;
      if (bytes[at + 1] === 10 || bytes[at + 1] === 13) byte = bytes[++at];
    }
    if (byte === separator) {
      if (++column === width) return -1;
    } else if ((byte === 10 || byte === 13) && column === width - 1) {
      if (byte === 13 && at + 1 < length && bytes[at + 1] === 10) at++;
      column = 0;
    } else return -1;
  }
  return cell;
}
