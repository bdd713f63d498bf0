/** The character between a number's whole part and its fraction. */
export type DecimalMark = "." | ",";

/** A cell that spells a number: its value under each decimal mark (NaN where it has none), and its sign of unit. */
interface Spelling {
  readonly ".": number;
  readonly ",": number;
  /** A percent or currency sign, or "". */
  readonly unit: string;
}

/** Sign, unit, sign, digits, unit, sign. */
function dressedPattern(): RegExp {
  const unit = String.raw`(?:[A-Z]{1,2}\$|\p{Sc}|[%‰]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|kr\.?|zł|Kč|元|円)`;
  return new RegExp(
    String.raw`^([-+]?) ?(${unit})? ?([-+]?)([\d.,](?:[\d.,' ]*[\d.,])?(?:[eE][-+]?\d+|[dD][-+]\d+)?) ?(${unit})?(-?)$`,
    "u",
  );
}

let dressed: RegExp | undefined;

// Thousands come in threes after one kind of separator, or in twos and a last three as in India.
const withPoint = /^(?:\d*\.?\d*(?:e[-+]?\d+)?|[1-9]\d{0,2}([,' ])(?:(?:\d{3}\1)*|(?:\d\d\1)+)\d{3}(?:\.\d*)?)$/;

function valueWithPoint(digits: string): number {
  return withPoint.test(digits) ? Number(digits.replace(/[,' ]/g, "")) : Number.NaN;
}

/** Reads a trimmed cell as people write numbers: 1,234.5, 1 234,5, −3, (12.50), 45%, $7, 1e-3. */
export function spelling(cell: string): Spelling | undefined {
  if (cell.length > 400 || !/[\d０-９]/.test(cell)) return undefined;
  if (/^-?\d+$/.test(cell)) return { ".": Number(cell), ",": Number(cell), unit: "" };
  if (/^-?\d+\.(?:\d\d?|\d{4,})$/.test(cell)) return { ".": Number(cell), ",": Number.NaN, unit: "" };
  let text = cell;
  if (/[^ -~]/.test(text)) {
    text = text
      .replace(/[−–‐‑]/g, "-")
      .replace(/’/g, "'")
      .replace(/\s/g, " ");
    text = text.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
  }
  const bracketed = text.endsWith(")") && text.includes("(");
  dressed ??= dressedPattern();
  const match = dressed.exec(bracketed ? text.replace(/^(\p{Sc}? ?)\((.*)\)$/u, "-$1$2") : text);
  if (!match) return undefined;
  const [, first, before, second, body, after, last] = match;
  const sign = first + second + last;
  if (sign.length > 1 || (before && after)) return undefined;
  const factor = sign === "-" ? -1 : 1;
  const digits = body.replace(/[EdD]/, "e");
  const point = factor * valueWithPoint(digits);
  const comma = factor * valueWithPoint(digits.replace(/[.,]/g, (mark) => (mark === "." ? "," : ".")));
  return Number.isNaN(point) && Number.isNaN(comma)
    ? undefined
    : { ".": point, ",": comma, unit: before ?? after ?? "" };
}
