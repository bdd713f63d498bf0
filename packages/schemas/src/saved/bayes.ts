import * as z from "zod/mini";
import { indicesSchema, matrixSchema, vectorSchema } from "./summary.ts";

export const savedMultivariateTSchema = z.object({
  kind: z.literal("multivariate-t"),
  params: z.object({ df: z.number(), location: vectorSchema, scale: matrixSchema }),
  /** Columns that are constant or follow from the others; the density is over the rest. */
  ignored: indicesSchema,
});
/** The JSON form of a multivariate Student t. */
export type SavedMultivariateT = z.infer<typeof savedMultivariateTSchema>;
