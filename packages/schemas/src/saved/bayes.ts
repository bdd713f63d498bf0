import * as z from "zod/mini";
import { indicesSchema, matrixSchema, vectorSchema } from "./summary.ts";

/** Checks a saved multivariate Student t. */
export const savedMultivariateTSchema = z.strictObject({
  kind: z.literal("multivariate-t"),
  params: z.strictObject({ df: z.number(), location: vectorSchema, scale: matrixSchema }),
  /** Columns that are constant or follow from the others; the density is over the rest. */
  ignored: indicesSchema,
});
/** The JSON form of a multivariate Student t. */
export type SavedMultivariateT = z.infer<typeof savedMultivariateTSchema>;

/** Checks a saved Lomax density, the predictive of an exponential. */
export const savedLomaxSchema = z.strictObject({
  kind: z.literal("lomax"),
  params: z.strictObject({ shape: z.number(), scale: z.number() }),
});

/** Checks a saved predictive of a geometric. */
export const savedBetaGeometricSchema = z.strictObject({
  kind: z.literal("beta-geometric"),
  params: z.strictObject({ alpha: z.number(), beta: z.number() }),
});

/** Checks a saved predictive of a uniform. */
export const savedPlateauSchema = z.strictObject({
  kind: z.literal("plateau"),
  params: z.strictObject({
    low: z.number(),
    high: z.number(),
    shape: z.number(),
    tails: z.enum(["lower", "upper", "both"]),
  }),
});
/** The JSON form of the predictive of a uniform. */
export type SavedPlateau = z.infer<typeof savedPlateauSchema>;
