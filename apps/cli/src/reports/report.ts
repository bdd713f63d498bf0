import type { Report, RowsReport } from "@densitas/schemas";
import { evaluationText, likelihoodText } from "./evaluation.ts";
import { fitText } from "./fit.ts";
import { type Lines, paragraphs, wrapped } from "./text.ts";
import { trainText } from "./train.ts";

function body(report: Exclude<Report, RowsReport>): Lines {
  switch (report.kind) {
    case "fit":
      return fitText(report);
    case "train":
      return trainText(report);
    case "evaluation":
      return evaluationText(report);
    case "likelihood":
      return likelihoodText(report);
  }
}

/** A report for people to read: the answer first, the notes last. */
export function reportText(report: Exclude<Report, RowsReport>): Lines {
  const notes = report.notes.flatMap(({ message }) => wrapped(message, "  - ", "    "));
  return paragraphs(body(report), notes.length > 0 && ["Notes", ...notes]);
}
