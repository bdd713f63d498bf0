import * as z from "zod/mini";
import { savedSchema } from "./model-file.ts";
import { vectorSchema } from "./summary.ts";

export const savedMixtureOfSchema = z.object({
  kind: z.literal("mixture-of"),
  weights: vectorSchema,
  components: z.array(savedSchema).check(z.minLength(1)),
});
/** The JSON form of a weighted sum of any densities. */
export type SavedMixtureOf = z.infer<typeof savedMixtureOfSchema>;

export const transformNameSchema = z.enum(["log", "cube-root", "probit"]);
/** A rising map under which a density of one variable is estimated. */
export type TransformName = z.infer<typeof transformNameSchema>;

export const savedTransformedSchema = z.object({
  kind: z.literal("transformed"),
  transform: transformNameSchema,
  base: savedSchema,
});
/** The JSON form of a density seen through a transform. */
export type SavedTransformed = z.infer<typeof savedTransformedSchema>;
