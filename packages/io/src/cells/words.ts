import { spelling } from "./number.ts";

// Case matters here: Na is sodium and Nan is a name.
const missingAnywhere = /^(?:|NA|N\/A|n\/a|NaN|nan|NaT|null|NULL|\?|#N\/A|#NV|<NA>|\\N)$/;
// These can be real labels, as "none" and "-" are beside "mild" and "+".
const missingAmongNumbers =
  /^(?:[-–—.?*_]{1,4}|#?n[./]?a\.?|-?nan|\(?(?:null|blank|empty)\)?|none|nil|missing|unknown|undefined|k\.a\.)$/i;

/** Whether a trimmed cell is missing in a column of any type. */
export function isMissing(cell: string): boolean {
  return missingAnywhere.test(cell);
}

/** Whether a trimmed cell is missing if it stands among numbers or dates. */
export function isMissingNumber(cell: string): boolean {
  return isMissing(cell) || missingAmongNumbers.test(cell);
}

function momentPattern(): RegExp {
  const month = String.raw`(?:jan|feb|f[eé]v|m[aä]r|a[pbv]r|ma[iy]|jun|jul|jui|aug|ao[uû]|ago|sep|o[ck]t|nov|d[eéi][cz]|ene)[a-zéû]{0,7}\.?`;
  const day = String.raw`\d{1,2}(?:st|nd|rd|th|\.)?`;
  const time = String.raw`(?:\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[ap]\.?m\.?)?|\d{1,2} ?[ap]m)(?: ?(?:z|[a-z]{3,4})?(?:[-+]\d\d:?(?:\d\d)?)?)`;
  const date = [
    String.raw`\d{4}([-/.])\d\d?\1\d\d?`,
    String.raw`\d\d?([-/.]) ?\d\d?\2 ?(?:\d{4}|\d\d)`,
    String.raw`(?:1[89]|2[01])\d\d(?:[-/](?:0[1-9]|1[0-2])|-?w\d\d(?:-\d)?|[- ]?q[1-4])`,
    String.raw`\d\d?/(?:19|20)\d\d`,
    String.raw`\d{4}年\d\d?月(?:\d\d?日)?`,
    String.raw`\d{8}t\d{4,6}z?`,
    String.raw`${day}[- /]?${month}(?:[-, /]{0,2}\d{2,4})?`,
    String.raw`${month}[- /](?:${day},? )?\d{1,4}`,
    String.raw`\d{4}[- ]${month}(?:[- ]\d\d?)?`,
  ].join("|");
  return new RegExp(`^(?:(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?:${date})(?:(?:t|,? )${time})?|${time})$`, "i");
}

let moment: RegExp | undefined;

/** Whether a trimmed cell is a date or a time of day. */
export function isDate(cell: string): boolean {
  // The full pattern takes milliseconds to compile, and most tables never need it.
  if (cell.length > 60 || !/^\d|^[^\d\s_]{3,10}[- /].*\d/.test(cell)) return false;
  moment ??= momentPattern();
  return moment.test(cell);
}

/** Whether a number could be a date written as 20240131. */
export function isCompactDate(value: number): boolean {
  const [month, day] = [Math.floor(value / 100) % 100, value % 100];
  return Number.isInteger(value) && value > 19e6 && value < 21e6 && month >= 1 && month <= 12 && day >= 1 && day <= 31;
}

/** 1 for true or yes, 0 for false or no, otherwise NaN. */
export function truthValue(cell: string): number {
  return /^(?:true|yes)$/i.test(cell) ? 1 : /^(?:false|no)$/i.test(cell) ? 0 : Number.NaN;
}

/** What a trimmed cell looks like on its own. */
export function kindOf(cell: string): "missing" | "number" | "date" | "word" {
  if (isMissing(cell) || (!/[a-z]/i.test(cell) && isMissingNumber(cell))) return "missing";
  return spelling(cell) ? "number" : isDate(cell) ? "date" : "word";
}
