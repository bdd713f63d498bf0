import { useEffect, useState } from "preact/hooks";
import { type UserFile, userFile } from "../engine/requests.ts";

/** Takes files that are dropped, and files or text that are pasted, anywhere on the page. Tells whether a file hovers. */
export function useIncoming(onFile: (file: UserFile) => void): boolean {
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
      onFile(userFile(file.name, file));
    });
    listen("paste", ({ target, clipboardData }) => {
      if (
        !clipboardData ||
        (target instanceof HTMLInputElement && (target.type === "text" || target.type === "number"))
      )
        return;
      // A spreadsheet offers its cells as a picture too, so several lines of text come first.
      const [text, file] = [clipboardData.getData("text/plain"), clipboardData.files[0]];
      if (text.trim().includes("\n") || text.startsWith("{")) onFile(userFile("pasted.txt", new Blob([text])));
      else if (file) onFile(userFile(file.name, file));
    });
    return () => listening.abort();
  }, []);
  return hovering;
}
