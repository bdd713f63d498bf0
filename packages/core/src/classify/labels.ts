import type { Label } from "@densitas/schemas";
import { errorAt, type Sample } from "../data/sample.ts";
import { checkLength } from "../data/training.ts";
import { DensitasError } from "../errors.ts";
import { eachLane } from "../vector/lanes.ts";
import { remembered } from "../vector/remembered.ts";
import { withScratch } from "../vector/scratch.ts";
import { counted } from "../wording.ts";

/** The most classes that a classifier may have. */
export const MAX_CLASSES = 1000;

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
function tooManyClassesError(): DensitasError {
  const message = `the labels have more than ${counted(MAX_CLASSES, "distinct value")}; are they measurements or identifiers, not classes?`;
  return new DensitasError("limit-exceeded", message);
}

/** Codes numbers a block at a time; `codeOf` sees each label first in the order of the rows. */
function codeNumbers(labels: Float64Array, codeOf: (label: number) => number, codes: Uint16Array): void {
  withScratch((scratch) => {
    const coded = remembered(scratch, codeOf);
    eachLane(labels, undefined, (lanes, x, start) => {
      scratch.kernels.shorten(coded(lanes, x), lanes.rows, x);
      codes.set(new Uint16Array(scratch.numbers.buffer, x, lanes.rows), start);
    });
  });
}

function checkedCodes<Class extends Label>(labels: CodedLabels<Class>, sample: Sample): CodedLabels<Class> {
  const { codes, classes } = labels;
  for (let row = 0, count = classes.length; row < codes.length; row++) {
    if (codes[row] >= 0 && codes[row] < count) continue;
    throw errorAt(sample, row, undefined, "invalid-label", `${codes[row]} is not the index of a class`);
  }
  return labels;
}

/** Codes the labels of a sample, with the classes in order of appearance. */
export function encodeLabels<Class extends Label>(labels: Labels<Class>, sample: Sample): CodedLabels<Class> {
  const coded = labels && typeof labels === "object" && "codes" in labels;
  checkLength("labels", coded ? labels.codes : labels, sample.size);
  if (coded) return checkedCodes(labels, sample);
  const known = new Map<Class, number>();
  const codeOf = (label: Class): number => {
    const code = known.get(label);
    if (code !== undefined) return code;
    if (typeof label !== "string" && !Number.isFinite(label)) {
      const row = Array.from(labels).findIndex((other) => Object.is(other, label));
      const shown = typeof label === "bigint" ? `the BigInt ${label}` : String(label);
      throw errorAt(sample, row, undefined, "invalid-label", `a label must be text or a finite number, not ${shown}`);
    }
    if (known.size === MAX_CLASSES) throw tooManyClassesError();
    return known.set(label, known.size).size - 1;
  };
  const codes = new Uint16Array(labels.length);
  // A typed array of any numbers converts as it is copied into a block.
  if (ArrayBuffer.isView(labels) && typeof labels[0] === "number") {
    codeNumbers(labels as unknown as Float64Array, codeOf as (label: Label) => number, codes);
  } else for (let row = 0; row < codes.length; row++) codes[row] = codeOf(labels[row]);
  return { codes, classes: [...known.keys()] };
}
