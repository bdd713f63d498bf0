import * as z from "zod/mini";
import { indicesSchema, matrixSchema, vectorSchema } from "./summary.ts";

/** Checks a saved multivariate normal. */
export const savedMultivariateNormalSchema = z.strictObject({
  kind: z.literal("multivariate-normal"),
  params: z.strictObject({ mean: vectorSchema, covariance: matrixSchema }),
  /** Columns that are constant or follow from the others; the density is over the rest. */
  ignored: indicesSchema,
});
/** The JSON form of a multivariate normal. */
export type SavedMultivariateNormal = z.infer<typeof savedMultivariateNormalSchema>;

/** Checks a saved set of normal classes with one covariance. */
export const savedSharedCovarianceSchema = z.strictObject({
  kind: z.literal("shared-covariance"),
  means: matrixSchema.check(z.minLength(1)),
  covariance: matrixSchema,
  ignored: indicesSchema,
});
/** The JSON form of normal classes with one covariance. */
export type SavedSharedCovariance = z.infer<typeof savedSharedCovarianceSchema>;
