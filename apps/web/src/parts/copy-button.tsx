import type { VNode } from "preact";
import { useState } from "preact/hooks";

/** A button that copies a text, and says so until the text changes. */
export function CopyButton({
  text,
  label = "Copy",
  ...rest
}: {
  text: string;
  label?: string;
  "aria-label"?: string;
}): VNode {
  const [copied, setCopied] = useState<string>();
  const copy = (): Promise<void> => navigator.clipboard.writeText(text).then(() => setCopied(text));
  return (
    <button {...rest} type="button" aria-live="polite" onClick={copy}>
      {copied === text ? "Copied" : label}
    </button>
  );
}
