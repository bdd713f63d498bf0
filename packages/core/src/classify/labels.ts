import type { Label } from "@densitas/schemas";
import { errorAt, type Sample } from "../data/sample.ts";
import { checkLength } from "../data/training.ts";
import { DensitasError } from "../errors.ts";
import { counted } from "../wording.ts";

/** The most classes that a classifier may have. */
export const MAX_CLASSES = 1000;

/** Whole numbers below this power of two, the usual labels of large data, are looked up by index. */
const SMALL_LABELS = 1024;

/** Labels as indices into a list of classes, in which not every class need occur. */
export interface CodedLabels<Class extends Label = Label> {
  readonly codes: Uint16Array;
  readonly classes: readonly Class[];
}

/** The class of each row: strings, numbers, a typed array, or codes. */
export type Labels<Class extends Label> = ArrayLike<Class> | CodedLabels<Class>;

/** Numbers in ascending order, then text in the order of its code units, which no locale changes. */
export function compareLabels(a: Label, b: Label): number {
  if (typeof a !== typeof b) return typeof a === "number" ? -1 : 1;
  return a < b ? -1 : a > b ? 1 : 0;
}

/** The error for more classes than any classifier takes. */
export function tooManyClassesError(): DensitasError {
  const message = `the labels have more than ${counted(MAX_CLASSES, "distinct value")}; are they measurements or identifiers, not classes?`;
  return new DensitasError("limit-exceeded", message);
}

/** Codes the rows from `start` up to one whose label is not a small whole number that is known. No hashing, and no call. */
function codeSmall(labels: ArrayLike<Label>, start: number, small: Int16Array, codes: Uint16Array): number {
  for (let row = start; row < codes.length; row++) {
    const label = labels[row];
    if (typeof label !== "number" || (label & (SMALL_LABELS - 1)) !== label || small[label] < 0) return row;
    codes[row] = small[label];
  }
  return codes.length;
}

/** Codes the labels of a sample, with the classes in order of appearance. */
export function encodeLabels<Class extends Label>(labels: Labels<Class>, sample: Sample): CodedLabels<Class> {
  const coded = labels && typeof labels === "object" && "codes" in labels;
  checkLength("labels", coded ? labels.codes : labels, sample.size);
  if (coded) return labels;
  const codes = new Uint16Array(labels.length);
  const known = new Map<Class, number>();
  const small = new Int16Array(SMALL_LABELS).fill(-1);
  for (let row = 0; row < codes.length; ) {
    const label = labels[row];
    let code = known.get(label);
    if (code === undefined) {
      if (typeof label !== "string" && !Number.isFinite(label)) {
        const message = `a label must be text or a finite number, not ${String(label)}`;
        throw errorAt(sample, row, undefined, "invalid-label", message);
      }
      if (known.size === MAX_CLASSES) throw tooManyClassesError();
      code = known.size;
      known.set(label, code);
    }
    codes[row++] = code;
    if (typeof label !== "number" || (label & (SMALL_LABELS - 1)) !== label) continue;
    small[label] = code;
    row = codeSmall(labels, row, small, codes);
  }
  return { codes, classes: [...known.keys()] };
}

function countCodes(codes: Uint16Array, start: number, end: number, counts: Int32Array): void {
  for (let row = start; row < end; row++) counts[codes[row]]++;
}

function placeRows(codes: Uint16Array, start: number, end: number, next: Int32Array, order: Uint32Array): void {
  for (let row = start; row < end; row++) order[next[codes[row]]++] = row;
}

/** The rows of each class from `start` up to `end`, by a counting sort. They lie end to end in one buffer. */
export function rowsByClass({ codes, classes }: CodedLabels, start = 0, end = codes.length): Uint32Array[] {
  const next = new Int32Array(classes.length + 1);
  countCodes(codes, start, end, next.subarray(1));
  for (let index = 1; index < next.length; index++) next[index] += next[index - 1];
  const order = new Uint32Array(end - start);
  const groups = classes.map((_, index) => order.subarray(next[index], next[index + 1]));
  placeRows(codes, start, end, next, order);
  return groups;
}
