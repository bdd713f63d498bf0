import type { FitReport, Skipped } from "@densitas/schemas";
import { type Lines, table, wrapped } from "./text.ts";

/** Models this far behind in BIC, after the first few, are only named. */
const FAR_BEHIND = 30;
const ALWAYS_SHOWN = 4;

/** "a, b and c" */
export function inWords(items: readonly string[], last = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}`;
}

/** One line for each reason. A value out of range is one reason, whichever row shows it. */
function skippedLines(skipped: readonly Skipped[]): Lines {
  const groups = new Map<string, string[]>();
  for (const { model, reason } of skipped) {
    const needs = reason.match(/\bneeds (.*?), but /)?.[1];
    const brief = reason.replace(/^\S+ (?=cannot|has)/, "").replace(/, so fit that$/, "");
    const unknown = reason.match(/^(--\S+) does not apply/)?.[1];
    const short = needs ? `only for ${needs}` : unknown ? `${unknown} does not apply` : brief.replace(/, only .*/, "");
    groups.set(short, [...(groups.get(short) ?? []), model]);
  }
  return [...groups].flatMap(([reason, models]) => wrapped(`${models.join(", ")}: ${reason}`, "  ", "    "));
}

/** The models that were tried, best first, and those that could not be. */
export function rankingText({ ranking = [], rankingStep, skipped = [] }: FitReport): Lines[] {
  const shown = ranking.filter(({ behind }, at) => at < ALWAYS_SHOWN || behind < FAR_BEHIND);
  const rest = ranking.slice(shown.length).map(({ title }) => title);
  const rows = shown.map(({ title, bic, behind, close, parameterCount }, at) => [
    title,
    String(parameterCount),
    bic.toFixed(1),
    at === 0 ? "" : `+${behind.toFixed(1)}`,
    (at === 0 ? "best" : close ? "too close to call" : "").padEnd(17),
  ]);
  const footing = rankingStep === undefined ? "" : `, with values taken as rounded to ${rankingStep}`;
  return [
    ranking.length > 1
      ? [
          `Ranking by BIC (lower is better${footing})`,
          ...table([["model", "parameters", "BIC", "behind", ""], ...rows]),
          ...(rest.length > 0 ? wrapped(`Further behind: ${rest.join(", ")}`, "  ", "    ") : []),
        ]
      : [],
    skipped.length > 0 ? ["Skipped", ...skippedLines(skipped)] : [],
  ];
}
