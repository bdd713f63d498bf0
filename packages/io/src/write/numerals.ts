import type { PackedTexts } from "@densitas/schemas";
import { viewOf } from "../bytes.ts";
import { productError } from "../text/decimal.ts";

// Doubles spelled as String spells them, but straight into bytes, which is several times faster.

const [minus, point, zero] = [45, 46, 48];
const fourZeros = 0x30303030;
/** As in -0.0000012345678901234567. */
const longestNumeral = 25;
/** Far above the rounding errors of `writeShortest`, in units of the seventeenth digit. */
const margin = 1e-6;

/** Each power of ten is the sum of two doubles. */
const powers = /* @__PURE__ */ Float64Array.from({ length: 300 }, (_, exponent) => Number(10n ** BigInt(exponent)));
const remainders = /* @__PURE__ */ powers.map((power, exponent) => Number(10n ** BigInt(exponent) - BigInt(power)));
const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** The four characters of a number below 10,000, as one word. */
function fourDigits(value: number): number {
  const tens = (value / 10) | 0;
  const hundreds = (value / 100) | 0;
  const thousands = (value / 1000) | 0;
  const digits = (thousands << 24) | ((hundreds - 10 * thousands) << 16) | ((tens - 10 * hundreds) << 8);
  return fourZeros | digits | (value - 10 * tens);
}

// Each function below writes from `at` onwards, and gives the end of what it wrote.

function writeAscii(view: DataView, at: number, text: string): number {
  for (let index = 0; index < text.length; index++) view.setUint8(at + index, text.charCodeAt(index));
  return at + text.length;
}

/** Nine digits and eight more, without the zeros at their end. */
function writeDigits(view: DataView, at: number, upper: number, lower: number): number {
  view.setUint8(at, zero + ((upper / 1e8) | 0));
  view.setInt32(at + 1, fourDigits(((upper / 1e4) | 0) % 1e4));
  view.setInt32(at + 5, fourDigits(upper % 1e4));
  view.setInt32(at + 9, fourDigits((lower / 1e4) | 0));
  view.setInt32(at + 13, fourDigits(lower % 1e4));
  let end = at + 17;
  while (view.getUint8(end - 1) === zero) end--;
  return end;
}

/** The number d.ddd × 10^exponent, from its seventeen digits. */
function writeDecimal(view: DataView, at: number, upper: number, lower: number, exponent: number): number {
  const leadingZeros = exponent < 0 && exponent > -7 ? -exponent : 0;
  view.setInt32(at + 1, fourZeros);
  view.setInt32(at + 5, fourZeros);
  let end = writeDigits(view, at + 1 + leadingZeros, upper, lower);
  // The whole part moves one place to the left, which makes room for the point.
  const pointAt = at + 1 + Math.max(exponent, 0);
  for (let place = at; place < pointAt; place++) view.setUint8(place, view.getUint8(place + 1));
  view.setUint8(pointAt, point);
  if (end <= pointAt + 1) end = pointAt;
  return exponent > -7 ? end : writeAscii(view, end, `e${exponent}`);
}

/**
 * The shortest decimal that reads back as a positive value. Scaled to seventeen whole digits in twice the precision,
 * that is the nearest multiple of 100, 10 or 1 within half the gap to the next double. Gives -1 where that is in doubt.
 */
function writeShortest(view: DataView, at: number, value: number): number {
  if (!(value > 1e-270 && value < 1e15)) return -1;
  bits.setFloat64(0, value);
  const twos = bits.getInt32(0) >> 20;
  bits.setInt32(0, twos << 20);
  bits.setInt32(4, 0);
  const powerOfTwo = bits.getFloat64(0);
  // The gap below a power of two is narrower than the one above.
  if (value === powerOfTwo) return -1;
  let shift = 16 - Math.floor((twos - 1023) * Math.LN2 * Math.LOG10E);
  if (value * powers[shift] >= 1e17) shift--;
  const scaled = value * powers[shift];
  const halfGap = powerOfTwo * powers[shift] * 2 ** -53;
  const upper = Math.floor(scaled * 1e-8);
  const lower = scaled - upper * 1e8 + productError(value, powers[shift], scaled) + value * remainders[shift];
  for (let dropped = 2; dropped >= 0; dropped--) {
    const step = powers[dropped];
    const rounded = Math.floor(lower / step + 0.5) * step;
    const distance = Math.abs(rounded - lower);
    if (distance > halfGap + margin) continue;
    if (distance > Math.min(halfGap, step / 2) - margin) return -1;
    const carry = rounded < 0 ? -1 : rounded < 1e8 ? 0 : 1;
    if (upper + carry < 1e8 || upper + carry >= 1e9) return -1;
    return writeDecimal(view, at, (upper + carry) | 0, (rounded - carry * 1e8) | 0, 16 - shift);
  }
  return -1;
}

function writeNumber(view: DataView, at: number, value: number): number {
  if (Number.isNaN(value)) return at;
  view.setUint8(at, minus);
  const start = at + (value < 0 ? 1 : 0);
  const size = Math.abs(value);
  const end = writeShortest(view, start, size);
  return end >= 0 ? end : writeAscii(view, start, size === Infinity ? "Inf" : String(size));
}

/** Numbers as cells that read back to the same doubles. NaN is an empty cell. */
export function numerals(values: Float64Array): PackedTexts {
  const bytes = new Uint8Array(longestNumeral * values.length);
  const view = viewOf(bytes);
  const starts = new Uint32Array(values.length);
  const ends = new Uint32Array(values.length);
  const cells = { bytes, starts, ends, plain: true };
  for (let row = 0, at = 0; row < values.length; row++) {
    starts[row] = at;
    at = writeNumber(view, at, values[row]);
    ends[row] = at;
  }
  return cells;
}
