import { printable } from "@densitas/io";
import { type Fault, isFault } from "@densitas/schemas";

/** The fault of a command line that asks for what cannot be done. */
export function wrongCall(message: string, options?: ErrorOptions): Fault {
  return Object.assign(new Error(message, options), {
    name: "DensitasError",
    code: "invalid-option",
    place: {},
  } as const);
}

/** Says in one line what went wrong, and gives the exit code: 2 for a wrong call, otherwise 1. */
export function reportFailure(error: unknown): number {
  const message = isFault(error)
    ? error.message
    : `unexpected error: ${error instanceof Error ? error.message : error}`;
  console.error(`densitas: ${printable(message)}`);
  if (process.env.DENSITAS_DEBUG) console.error(error);
  return isFault(error) && error.code === "invalid-option" ? 2 : 1;
}
