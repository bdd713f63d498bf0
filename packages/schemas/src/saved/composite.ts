import * as z from "zod/mini";
import { savedSchema } from "./model-file.ts";
import { labelSchema, vectorSchema } from "./summary.ts";

/** The JSON form of a categorical distribution. */
export const savedCategoricalSchema = z.strictObject({
  kind: z.literal("categorical"),
  values: z.array(labelSchema),
  probabilities: vectorSchema,
});

/** Checks a saved product of independent columns. */
export const savedProductSchema = z.strictObject({
  kind: z.literal("product"),
  /** A density for each column; null for a column that is ignored. */
  factors: z.array(z.nullable(savedSchema)).check(z.minLength(1)),
});
/** The JSON form of a product of independent densities. */
export type SavedProduct = z.infer<typeof savedProductSchema>;

/** Checks a saved density for each class. */
export const savedClassDensitiesSchema = z.strictObject({
  kind: z.literal("class-densities"),
  densities: z.array(savedSchema).check(z.minLength(1)),
});
/** The JSON form of one density for each class. */
export type SavedClassDensities = z.infer<typeof savedClassDensitiesSchema>;
