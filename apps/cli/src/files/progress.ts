import { printable } from "@densitas/io";
import type { Progress } from "@densitas/schemas";

const QUIET_MILLISECONDS = 700;
const FRAME_MILLISECONDS = 100;

/** Shows progress on one line of standard error: only on a terminal, and only once the run is long. */
export function showProgress(): { update(progress: Progress): void; stop(): void } {
  const terminal = process.stderr;
  let nextFrame = performance.now() + QUIET_MILLISECONDS;
  let shown = false;
  const draw = (text: string): void => {
    // The cursor goes back to the start, so that whatever is printed next writes over the line.
    terminal.write(`${text.slice(0, (terminal.columns || 80) - 1)}\u001b[K\r`);
    shown = text !== "";
  };
  return {
    update({ stage, share }) {
      if (!terminal.isTTY || process.env.TERM === "dumb" || performance.now() < nextFrame) return;
      nextFrame = performance.now() + FRAME_MILLISECONDS;
      const bar = "#".repeat(Math.round(20 * share)).padEnd(20, "-");
      draw(`[${bar}] ${String(Math.floor(100 * share)).padStart(3)}% ${printable(stage)}`);
    },
    stop() {
      if (shown) draw("");
    },
  };
}
