import * as z from "zod/mini";
import { modelOptions } from "../settings.ts";
import { matrixSchema, vectorSchema } from "./summary.ts";

/** The shape of a Parzen window. */
export type KernelName = z.infer<typeof modelOptions.kernel>;

const bandwidthSchema = z.union([z.number(), vectorSchema, matrixSchema]);
/** The kernel's standard deviation on every axis, or on each axis, or its covariance matrix. */
export type Bandwidth = z.infer<typeof bandwidthSchema>;

export const savedParzenSchema = z.object({
  kind: z.literal("parzen"),
  params: z.object({ bandwidth: bandwidthSchema, kernel: modelOptions.kernel }),
  /** The centres of the kernels, column by column. */
  columns: matrixSchema.check(z.minLength(1)),
  weights: z.optional(vectorSchema),
  /** How many axes of the kernel have been integrated out. */
  hidden: z.optional(z.int().check(z.nonnegative(), z.maximum(2000))),
});
/** The JSON form of a sum of Parzen windows. */
export type SavedParzen = z.infer<typeof savedParzenSchema>;
