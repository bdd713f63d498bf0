import type { Fault, Place } from "@densitas/schemas";
import { printable } from "./printable.ts";

/** The kinds of fault that reading and writing files can meet. */
export type FileFaultCode =
  | "ambiguous-column"
  | "ambiguous-layout"
  | "ambiguous-number"
  | "bad-encoding"
  | "bad-json"
  | "bad-quote"
  | "cannot-read"
  | "cannot-write"
  | "damaged-file"
  | "duplicate-column"
  | "empty-file"
  | "invalid-option"
  | "no-such-column"
  | "no-such-sheet"
  | "not-a-number"
  | "ragged-row"
  | "too-large"
  | "unknown-format";

/** A fault in a file. Its message starts with the file's name, and the line and column where they are known. */
export class FileFault extends Error implements Fault {
  override readonly name = "DensitasError";
  readonly code: FileFaultCode;
  readonly place: Place;

  constructor(code: FileFaultCode, file: string, problem: string, place: Place = {}) {
    const line = place.line === undefined ? "" : `, line ${place.line}`;
    const column = place.column === undefined ? "" : `, column ${quoted(place.column)}`;
    super(printable(`${file}${line}${column}: ${problem}`));
    this.code = code;
    this.place = place;
  }
}

/** A user's text in quotes, cut to a length that suits a message. */
export function quoted(text: string): string {
  return `"${printable(text.length > 60 ? `${text.slice(0, 57)}...` : text)}"`;
}

/** The first few of some names, for a message. */
export function listed(names: readonly string[], most = 30): string {
  const rest = names.length > most ? ` and ${names.length - most} more` : "";
  return names.slice(0, most).map(quoted).join(", ") + rest;
}

/** "1 row", "2 rows". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** What a format's library threw, as a fault in the file. */
export function damaged(file: string, format: string, error: unknown): FileFault {
  if (error instanceof FileFault) return error;
  const reason = error instanceof Error ? error.message : String(error);
  return new FileFault("damaged-file", file, `this ${format} file is damaged or cut short (${reason.slice(0, 120)}).`);
}
