import * as z from "zod/mini";
import { noteSchema } from "../note.ts";

export const fitReportSchema = z.object({
  kind: z.literal("fit"),
  model: z.string(),
  columns: z.array(z.string()),
  /** Total weight of the rows. */
  n: z.number(),
  params: z.record(z.string(), z.unknown()),
  logLikelihood: z.optional(z.number()),
  aic: z.optional(z.number()),
  bic: z.optional(z.number()),
  quantiles: z.optional(
    z.array(z.object({ p: z.number(), value: z.number(), interval: z.optional(z.tuple([z.number(), z.number()])) })),
  ),
  notes: z.array(noteSchema),
});
/** What `fit` found, or `update` or `merge` of a density. */
export type FitReport = z.infer<typeof fitReportSchema>;
