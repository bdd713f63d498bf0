import type { Figure, Row } from "./bench.ts";

/** No single workload may carry the overall ratio. */
const LARGEST_COUNTED_RATIO = 20;

function rounded(value: number): string {
  return Number(value.toPrecision(3)).toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

function markdown(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`);
  return rows.length > 0 ? `${lines.join("")}\n` : "";
}

export function comparisonTable(rows: readonly Row[]): string {
  return markdown(
    ["Workload", "densitas, ms", "Fastest peer", "Peer, ms", "Ratio", "Target"],
    rows.map(({ name, ours, peer, theirs, target, disagreements }) => [
      name + disagreements.map((text) => ` **disagrees with ${text}**`).join(""),
      rounded(ours),
      peer,
      rounded(theirs),
      `${rounded(theirs / ours)}×`,
      `${target > 0 ? `${target}×` : "none"}${theirs / ours < target ? " **missed**" : ""}`,
    ]),
  );
}

export function figureTable(figures: readonly Figure[]): string {
  return markdown(
    ["Measurement", "Value", "Target"],
    figures.map(({ name, value, unit, atLeast, atMost }) => {
      const bounds = [atLeast !== undefined && `at least ${atLeast}`, atMost !== undefined && `at most ${atMost}`];
      const met = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
      return [name, `${rounded(value)} ${unit}`.trim(), bounds.filter(Boolean).join(", ") + (met ? "" : " **missed**")];
    }),
  );
}

/** The geometric mean of the ratios on large data. */
export function overallLine(rows: readonly Row[]): string {
  const logs = rows
    .filter(({ large }) => large)
    .map(({ ours, theirs }) => Math.log(Math.min(LARGEST_COUNTED_RATIO, theirs / ours)));
  if (logs.length === 0) return "";
  const mean = Math.exp(logs.reduce((total, log) => total + log) / logs.length);
  return `Overall: ${rounded(mean)}× over ${logs.length} large library workloads, counting no ratio above ${LARGEST_COUNTED_RATIO}.`;
}
