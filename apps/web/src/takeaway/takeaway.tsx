import type { JobInput } from "@densitas/schemas";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { commandLine, program } from "./code.ts";

function Snippet({ name, text }: { name: string; text: string }): VNode {
  const [copied, setCopied] = useState<string>();
  return (
    <div class="snippet">
      <pre>
        <code>{text}</code>
      </pre>
      <button
        type="button"
        aria-label={`Copy the ${name}`}
        onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(text))}
      >
        {copied === text ? "Copied" : "Copy"}
      </button>
    </div>
  );
}

/** The command and the program that repeat a job. Children are the buttons that download its files. */
export function Takeaway({ job, children }: { job: JobInput; children: ComponentChildren }): VNode {
  return (
    <section class="card">
      <div class="card-head">
        <h3>Take it with you</h3>
        <div class="actions">{children}</div>
      </div>
      <Snippet name="command line" text={commandLine(job)} />
      <details>
        <summary>The same in TypeScript</summary>
        <Snippet name="TypeScript" text={program(job)} />
      </details>
    </section>
  );
}
