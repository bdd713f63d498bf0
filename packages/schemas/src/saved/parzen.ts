import * as z from "zod/mini";
import { modelOptions } from "../settings.ts";
import { atMostColumns, matrixSchema, vectorSchema } from "./summary.ts";

/** The shape of a Parzen window. */
export type KernelName = z.infer<typeof modelOptions.kernel>;

const bandwidthSchema = z.union([z.number(), vectorSchema, matrixSchema]);
/** The kernel's standard deviation on every axis, or on each axis, or its covariance matrix. */
export type Bandwidth = z.infer<typeof bandwidthSchema>;

/** Checks a saved plain Parzen estimate. */
export const savedParzenSchema = z.strictObject({
  kind: z.literal("parzen"),
  params: z.strictObject({ bandwidth: bandwidthSchema, kernel: modelOptions.kernel }),
  /** The centres of the kernels, column by column. */
  columns: matrixSchema.check(z.minLength(1), atMostColumns),
  weights: z.optional(vectorSchema),
  /** How many axes of the kernel have been integrated out. */
  hidden: z.optional(z.int().check(z.nonnegative(), z.maximum(2000))),
});
/** The JSON form of a sum of Parzen windows. */
export type SavedParzen = z.infer<typeof savedParzenSchema>;

const warpSchema = z.strictObject({
  transform: z.enum(["none", "square-root", "cube-root", "log", "probit", "asinh"]),
  origin: z.number(),
  scale: z.number(),
});
/** The map x ↦ transform((x − origin) / scale), negated where the scale is negative so that it always rises. */
export type SavedWarp = z.infer<typeof warpSchema>;

const layerSchema = z.strictObject({
  share: z.number().check(z.positive()),
  warp: warpSchema,
  /** The layer is cut off at these values of x, and scaled up to make good what is cut. */
  low: z.optional(z.number()),
  high: z.optional(z.number()),
  /** Gaussian kernels on the warped scale. */
  centres: vectorSchema,
  weights: vectorSchema,
  sds: vectorSchema,
});
/** Kernels on one scale. */
export type SavedLayer = z.infer<typeof layerSchema>;

/** Checks a saved default Parzen estimate of one variable. */
export const savedParzenLayersSchema = z.strictObject({
  kind: z.literal("parzen-layers"),
  /** Those of the leading layer, for reports. */
  params: z.strictObject({
    bandwidth: z.number(),
    kernel: z.literal("gaussian"),
    transform: warpSchema.shape.transform,
  }),
  layers: z.readonly(z.array(layerSchema).check(z.minLength(1), z.maxLength(16))),
});
/** The JSON form of the default Parzen estimate of one variable. */
export type SavedParzenLayers = z.infer<typeof savedParzenLayersSchema>;

/** Checks a saved Parzen estimate on transformed columns. */
export const savedParzenWarpedSchema = z.strictObject({
  kind: z.literal("parzen-warped"),
  warps: z.readonly(z.array(warpSchema)),
  windows: savedParzenSchema,
});
/** The JSON form of Parzen windows on columns that are each warped first. */
export type SavedParzenWarped = z.infer<typeof savedParzenWarpedSchema>;
