import * as z from "zod/mini";
import { noteSchema } from "../note.ts";
import type { EvaluationReport, LikelihoodReport } from "./evaluation.ts";
import type { FitReport } from "./fit.ts";
import type { TrainReport } from "./train.ts";

/** Checks the report that follows row-by-row results. */
export const rowsReportSchema = z.object({
  kind: z.literal("rows"),
  n: z.number(),
  classes: z.optional(z.array(z.string())),
  /** The order of each row's evidence. */
  features: z.optional(z.array(z.string())),
  notes: z.array(noteSchema),
});
/** What remains to be said after the row-by-row results of `predict`, `score` or `sample`. */
export type RowsReport = z.infer<typeof rowsReportSchema>;

/** The answer to a job. */
export type Report = FitReport | TrainReport | EvaluationReport | LikelihoodReport | RowsReport;
