// Tells numbers that name rows from numbers that measure them. Names must be left out: in a table sorted
// by class they give away the label, and they say nothing of a new row.
import { sum } from "@densitas/core/internal";

const ID =
  /^(?:id|uuid|guid)\b|\b(?:id|uuid|guid|uid)$|^(?:row|user|customer|patient|subject|sample|case|object|order|record)id$/;
const COUNTER = /^(?:#|index|idx|key|serial|seq|obs|no|nr|num|number|rownames?|rownum)$| (?:no|nr)$/;
const COUNTED =
  /\b(?:row|line|serial|case|record|sample|specimen|patient|subject|customer|account|order|invoice|ticket|observation|code)(?: (?:num|number|index|key|#))?$/;
const SUBJECT =
  /^(?:patient|subject|participant|respondent|person|individual|customer|user|specimen)(?: (?:no|nr|num|number|code|#))?$/;
/** Fewer values than this may be kinds, as school subjects are. */
const LEAST_SUBJECTS = 25;
/** A column named as an identifier that has at most this many values, all repeated, holds groups. */
const MAX_GROUPS = 10;
/** Fewer rows than this show no pattern but 1, 2, 3. */
const LEAST_ROWS = 20;
/** Values that are all distinct where chance would give this many ties (odds of e⁻⁸) were made to be. */
const TELLING_TIES = 8;

/** Lower-case words: "PassengerId" gives "passenger id". */
function words(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}#]+/gu, " ")
    .trim();
}

/** Whether a column's name alone suggests an identifier. */
export function namedAsIdentifier(name: string): boolean {
  return ID.test(words(name));
}

/** Whether a column's name suggests that it says who was measured. */
export function namedAsSubject(name: string): boolean {
  return SUBJECT.test(words(name));
}

function gapsOf(values: Float64Array): Float64Array {
  return values.subarray(1).map((value, index) => value - values[index]);
}

/** Whether ascending values advance at an even pace, as issued numbers do; sorted measurements crowd in the middle. */
function evenlyPaced(sorted: Float64Array, gaps: Float64Array): boolean {
  const span = sorted[gaps.length] - sorted[0];
  const variation = Math.sqrt(sum(gaps.map((gap) => ((gap * gaps.length) / span - 1) ** 2)) / gaps.length);
  const slack = Math.min(0.1, 1.6 / Math.sqrt(gaps.length));
  return (
    variation < 0.75 || sorted.every((value, rank) => Math.abs((value - sorted[0]) / span - rank / gaps.length) < slack)
  );
}

/**
 * Whether a column's first cells, without the missing ones, are those of row numbers or identifiers;
 * undefined where more rows could still show that they are. Categories are given as their codes.
 */
export function isIdentifier(name: string, values: Float64Array): boolean | undefined {
  if (!values.every(Number.isInteger)) return false;
  const count = values.length;
  if (count < 2) return undefined;
  const sorted = values.toSorted();
  const gaps = gapsOf(sorted);
  const distinct = 1 + gaps.filter((gap) => gap > 0).length;
  if (namedAsIdentifier(name)) return distinct > Math.min(MAX_GROUPS, count / 2) || undefined;

  const steps = gapsOf(values);
  // Many subjects, with the rows of each standing together.
  const together = steps.filter((step) => step !== 0).length === distinct - 1;
  if (namedAsSubject(name) && together && distinct < count) return distinct >= LEAST_SUBJECTS || undefined;
  const counting = steps.filter((step) => step === 1).length / steps.length;
  const suggestive = COUNTER.test(words(name)) || COUNTED.test(words(name));
  if (suggestive && Math.max(counting, distinct / count) >= 0.9) return true;
  if (distinct < count) return false;
  if (counting === 1 && count >= 5 && (values[0] === 0 || values[0] === 1)) return true;
  if (count < LEAST_ROWS) return undefined;
  // Random values this close together would tie about n / (3 × the median gap) times.
  if (count / (3 * gaps.toSorted()[gaps.length >> 1]) >= TELLING_TIES) return true;
  const ordered = steps.every((step) => step > 0) || steps.every((step) => step < 0);
  return (ordered && evenlyPaced(sorted, gaps)) || undefined;
}
