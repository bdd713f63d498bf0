import * as z from "zod/mini";
import { decisionRuleSchema } from "../decision.ts";
import { noteSchema } from "../note.ts";

export const trainReportSchema = z.object({
  kind: z.literal("train"),
  model: z.string(),
  label: z.string(),
  features: z.array(z.string()),
  /** Total weight of the rows. */
  n: z.number(),
  classes: z.array(z.string()),
  /** Total weight of each class. */
  counts: z.array(z.number()),
  priors: z.array(z.number()),
  rule: decisionRuleSchema,
  notes: z.array(noteSchema),
});
/** What `train` built, or `update` or `merge` of a classifier. */
export type TrainReport = z.infer<typeof trainReportSchema>;
