import type { JobInput } from "@densitas/schemas";
import type { ComponentChildren, VNode } from "preact";
import type { UserFile } from "../engine/requests.ts";
import { CopyButton } from "../parts/copy-button.tsx";
import { commandLine, program } from "./code.ts";
import { download } from "./download.ts";

function Snippet({ name, text }: { name: string; text: string }): VNode {
  return (
    <div class="snippet">
      <pre>
        <code>{text}</code>
      </pre>
      <CopyButton text={text} aria-label={`Copy the ${name}`} />
    </div>
  );
}

interface TakeawayProps {
  readonly job: JobInput;
  /** The files that the job names. Those that the page made are offered for download. */
  readonly files: readonly UserFile[];
  /** The buttons that download its results. */
  readonly children: ComponentChildren;
}

/** The command and the program that repeat a job. */
export function Takeaway({ job, files, children }: TakeawayProps): VNode {
  const { line, priorFile } = commandLine(job);
  const needed = [...files, ...(priorFile ? [priorFile] : [])].filter(({ blob }) => !(blob instanceof File));
  return (
    <section class="card" aria-label="Take it with you">
      <div class="card-head">
        <h3>Take it with you</h3>
        <div class="actions">{children}</div>
      </div>
      <Snippet name="command line" text={line} />
      <details>
        <summary>The same in TypeScript</summary>
        <Snippet name="TypeScript" text={program(job)} />
      </details>
      {needed.length > 0 && (
        <small>
          To run them, first download
          {needed.map(({ name, blob }) => (
            <button
              key={name}
              type="button"
              class="quiet"
              aria-label={`Download ${name}`}
              onClick={() => download(name, blob)}
            >
              {name} ↓
            </button>
          ))}
        </small>
      )}
    </section>
  );
}
