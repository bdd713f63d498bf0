import type { Note } from "@densitas/schemas";
import type { VNode } from "preact";
import type { Failure } from "../engine/requests.ts";
import type { Run } from "../engine/use-engine.ts";
import { Problem } from "./controls.tsx";

/** An engine's message as a sentence of the page, which has fields where the command has flags. */
export function sentence({ message }: Pick<Failure, "message">): string {
  // Quotes hold the user's own text.
  const text = message.replace(
    /"[^"]*"|(?<!\S)(pass )?--([a-z][a-z-]*)/g,
    (whole, pass, flag: string | undefined, at) => {
      const name = flag?.replaceAll("-", " ");
      return name === undefined ? whole : at === 0 ? name : `${pass ? "set " : ""}“${name}”`;
    },
  );
  const namesFile = /^[^:"]*\.[a-z]\w*[:,]/i.test(text);
  return `${namesFile ? text[0] : text[0].toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? "" : "."}`;
}

/** The message of a failure that one of these options caused. */
export function errorOf(failure: Failure | undefined, ...options: readonly string[]): string | undefined {
  return failure && options.includes(failure.place.option ?? "") ? sentence(failure) : undefined;
}

/** How a job is going: its progress once it has run a while, with a way to stop it, or why it failed. */
export function Status({ run }: { run: Run<unknown> }): VNode | null {
  const { busy, progress, failure, cancelled } = run;
  if (busy) {
    return (
      <div class="status" role="status">
        <span>{progress?.stage ?? "Working"}…</span>
        <progress value={progress?.share} />
        <button type="button" onClick={run.cancel}>
          Cancel
        </button>
      </div>
    );
  }
  if (failure) return <Problem message={sentence(failure)} />;
  return cancelled ? (
    <p class="notice" role="status">
      Cancelled.{" "}
      <button type="button" onClick={run.retry}>
        Run again
      </button>
    </p>
  ) : null;
}

export function Notes({ notes }: { notes: readonly Note[] }): VNode | null {
  if (notes.length === 0) return null;
  return (
    <ul class="notes" aria-label="Notes">
      {notes.map(({ message }) => (
        <li key={message}>{sentence({ message })}</li>
      ))}
    </ul>
  );
}
