/** Where in the input, or in the call, a fault lies. */
export interface Place {
  /** Index of the row in the data given, from 0. */
  readonly row?: number;
  /** Line of the file, from 1. */
  readonly line?: number;
  /** Name of the column. */
  readonly column?: string;
  /** Name of the option at fault, or of the one that would settle it. */
  readonly option?: string;
}

/**
 * An error that the user can mend. Each package throws its own subclass of Error in this shape, so that
 * none depends on another for it. The code `invalid-option` marks a wrong call; all others, bad input.
 */
export interface Fault extends Error {
  readonly name: "DensitasError";
  readonly code: string;
  readonly place: Place;
}

/** Tells an error that the user can mend from a defect in the program. */
export function isFault(error: unknown): error is Fault {
  return error instanceof Error && error.name === "DensitasError";
}
