import { rowCount } from "@densitas/io";
import type { Sketch } from "@densitas/schemas";
import type { Lines } from "./text.ts";

const HEIGHT = 8;
const EIGHTHS = " ▁▂▃▄▅▆▇█";

function cell({ data, model }: Sketch, column: number, level: number): string {
  const curve = model[column];
  // The curve is left out where it is too low to see, so that it hides no stray value.
  if (curve !== null && curve * HEIGHT > 0.25 && Math.ceil(curve * HEIGHT) - 1 === level) return "•";
  const eighths = Math.round(8 * (data[column] * HEIGHT - level));
  return EIGHTHS[Math.max(level === 0 && data[column] > 0 ? 1 : 0, Math.min(8, eighths))];
}

function axis({ data, ticks }: Sketch): Lines {
  let labels = "";
  const marked = ticks.filter(({ value, column }) => {
    const start = Math.max(0, column - (String(value).length >> 1));
    if (labels && start <= labels.length) return false;
    labels = labels.padEnd(start) + value;
    return true;
  });
  return [data.map((_, at) => (marked.some(({ column }) => column === at) ? "┬" : "─")).join(""), labels];
}

/** The data as bars, and the fitted curve as dots over them. */
export function sketchText(sketch: Sketch): Lines {
  const rows = Array.from({ length: HEIGHT }, (_, row) =>
    sketch.data.map((_, column) => cell(sketch, column, HEIGHT - 1 - row)).join(""),
  );
  const subject = sketch.kind === "cdf" ? "Share at or below each value" : "Shape";
  const outside = sketch.outside >= 0.5 ? `; ${rowCount(Math.round(sketch.outside))} beyond the edges` : "";
  return [`${subject} (█ data, • model${outside})`, ...[...rows, ...axis(sketch)].map((line) => `  ${line}`.trimEnd())];
}
