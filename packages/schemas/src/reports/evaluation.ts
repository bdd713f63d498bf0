import * as z from "zod/mini";
import { noteSchema } from "../note.ts";

export const evaluationReportSchema = z.object({
  kind: z.literal("evaluation"),
  n: z.number(),
  classes: z.array(z.string()),
  accuracy: z.number(),
  logLoss: z.number(),
  /** A row for each true class, a column for each decision. */
  confusion: z.array(z.array(z.number())),
  notes: z.array(noteSchema),
});
/** How well a classifier does on labelled rows. */
export type EvaluationReport = z.infer<typeof evaluationReportSchema>;

export const likelihoodReportSchema = z.object({
  kind: z.literal("likelihood"),
  n: z.number(),
  logLikelihood: z.number(),
  /** Minus the mean log density. */
  logLoss: z.number(),
  notes: z.array(noteSchema),
});
/** How well a density does on some rows. */
export type LikelihoodReport = z.infer<typeof likelihoodReportSchema>;
