import type { Fault, Place } from "@densitas/schemas";

/** The stable codes of the library's errors. */
export type ErrorCode =
  | "invalid-option"
  | "invalid-parameter"
  | "invalid-model"
  | "unknown-kind"
  | "no-rows"
  | "not-a-number"
  | "shape-mismatch"
  | "missing-column"
  | "invalid-weight"
  | "invalid-label"
  | "one-class"
  | "constant-data"
  | "no-usable-column"
  | "outside-support"
  | "no-estimate"
  | "no-convergence"
  | "out-of-range"
  | "limit-exceeded"
  | "not-mergeable"
  | "unsupported";

/** Every error that bad data, a bad option or a bad model causes. Test `code`; show `message`. */
export class DensitasError extends Error implements Fault {
  override readonly name = "DensitasError";
  readonly code: ErrorCode;
  readonly place: Place;

  constructor(code: ErrorCode, message: string, place: Place = {}) {
    super(message);
    this.code = code;
    this.place = place;
  }

  /** Goes by name, since a plugin may throw the error of another copy of densitas. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass inherits this, and must still be told by its prototype
    if (this !== DensitasError) return Object.prototype.isPrototypeOf.call(this.prototype, value as object);
    return value instanceof Error && value.name === "DensitasError";
  }
}

/** The error for a wrong call, which names the option at fault. */
export function optionError(option: string, message: string): DensitasError {
  return new DensitasError("invalid-option", message, { option });
}

/** Does the work, and puts `context` (such as the class at fault) before the message of its error. */
export function inContext<Result>(context: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof DensitasError)) throw error;
    throw new DensitasError(error.code, `${context}: ${error.message}`, error.place);
  }
}
