import * as z from "zod/mini";
import { settingsSchema } from "../settings.ts";

/** A model's entry in the ranking. */
export const rankedSchema = z.object({
  model: z.string(),
  /** The model in words, such as "mixture of 2 normals". */
  title: z.string(),
  bic: z.number(),
  /** How far its BIC lies above the best. */
  behind: z.number(),
  /** Whether the data cannot tell it from the best. */
  close: z.boolean(),
  parameterCount: z.number(),
  settings: settingsSchema,
  params: z.record(z.string(), z.unknown()),
});

/** Checks the entry of a model that the ranking left out. */
export const skippedSchema = z.object({ model: z.string(), code: z.string(), reason: z.string() });
/** A model that could not be ranked. */
export type Skipped = z.infer<typeof skippedSchema>;
