import type { ClassSummary, IncompleteMoments, Note, Summary } from "@densitas/schemas";
import { folded, sizeOf } from "../gaussian/incomplete/merge.ts";
import { grouped } from "../gaussian/incomplete/summary.ts";
import { sum } from "../numeric/arrays.ts";
import { namedParts } from "../summaries/summary.ts";
import { counted } from "../wording.ts";

/** The most rows with a rare pattern of missing cells that a model file holds as they are. */
const MAX_SAVED_ROWS = 100;
/** The most numbers that it spends on a class's patterns of missing cells, besides one set of moments. */
const MAX_SAVED_NUMBERS = 20_000;
const TOLERANCE = 1e-6;

function changeIncomplete(summary: Summary, change: (own: IncompleteMoments) => IncompleteMoments): Summary {
  if (summary.kind === "incomplete-moments") return change(summary);
  if (summary.kind !== "parts") return summary;
  return namedParts(summary.parts.map((part) => [part.name, changeIncomplete(part.summary, change)]));
}

/**
 * The statistics as a model file keeps them for updates and merges: small, and no copy of the table.
 * The notes say what that costs; `saved` does the work.
 */
export function savedSummaries(classes: readonly ClassSummary[]): { notes: Note[]; saved(): ClassSummary[] } {
  const changeAll = (
    from: readonly ClassSummary[],
    change: (own: IncompleteMoments) => IncompleteMoments,
  ): ClassSummary[] => from.map((member) => ({ ...member, summary: changeIncomplete(member.summary, change) }));
  const found: IncompleteMoments[] = [];
  const exact = changeAll(classes, (own) => found[found.push(grouped(own)) - 1]);
  const rows = sum(found.map((own) => own.rows.length));
  const tooLarge = (own: IncompleteMoments): boolean =>
    (rows > MAX_SAVED_ROWS && own.rows.length > 0) || sizeOf(own) > MAX_SAVED_NUMBERS + own.dimension ** 2;
  const held = sum(found.map((own) => (tooLarge(own) ? 0 : own.rows.length)));
  const notes: Note[] = [];
  if (held > 0) {
    const message = `A saved model holds the numbers of ${counted(held, "row")} with missing cells, so that update and merge stay exact.`;
    notes.push({ code: "saved-rows", message });
  }
  if (found.some(tooLarge)) {
    const message =
      "A saved model sums up the rows with missing cells, so an update or merge of it is close to one fit, not equal.";
    notes.push({ code: "folded-summary", message });
  }
  return { notes, saved: () => changeAll(exact, (own) => (tooLarge(own) ? folded(own, TOLERANCE) : own)) };
}
