import { useEffect, useState } from "preact/hooks";

/** Takes files that are dropped, and files or text that are pasted, anywhere on the page. Tells whether a file hovers. */
export function useIncoming(onFile: (file: File) => void): boolean {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const listen = <Name extends keyof DocumentEventMap>(
      name: Name,
      listener: (event: DocumentEventMap[Name]) => void,
    ): void => document.addEventListener(name, listener, { signal: listening.signal });
    listen("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovering(true);
    });
    listen("dragleave", ({ relatedTarget }) => relatedTarget || setHovering(false));
    listen("drop", (event) => {
      setHovering(false);
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      onFile(file);
    });
    listen("paste", ({ target, clipboardData }) => {
      if (
        !clipboardData ||
        (target instanceof HTMLInputElement && (target.type === "text" || target.type === "number"))
      )
        return;
      // A spreadsheet offers its cells as a picture too, so several lines of text come first.
      const text = clipboardData.getData("text/plain");
      if (text.trim().includes("\n") || text.startsWith("{")) onFile(new File([text], "pasted.txt"));
      else if (clipboardData.files[0]) onFile(clipboardData.files[0]);
    });
    return () => listening.abort();
  }, []);
  return hovering;
}
