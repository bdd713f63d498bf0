import * as z from "zod/mini";
import { atMostColumns, indicesSchema, vectorSchema } from "./summary.ts";

const positive = z.number().check(z.positive());
const exponent = z.number().check(z.nonnegative(), z.lte(100));

/** A column is standardised as (x − centre) / scale; warped layouts then apply the Yeo-Johnson transform of this power. */
const axisSchema = z.strictObject({
  centre: z.number(),
  scale: positive,
  power: z.number().check(z.gte(-1), z.lte(3)),
});

/** Some rows of one class. The scatter is left out where no member needs it. */
const partSchema = z.strictObject({ weight: positive, mean: vectorSchema, scatter: z.optional(vectorSchema) });

const memberSchema = z.strictObject({
  /** How many rows the prior covariance counts for in each part; null gives every part that covariance. */
  strength: z.nullable(positive),
  /** The prior covariance is the pooled one, moved by this share toward a diagonal matrix. */
  shrinkage: z.number().check(z.positive(), z.lte(1)),
  toward: z.enum(["variances", "ranges"]),
  /** The powers of its two densities: with the predictive's own tails, and with heavy ones. */
  exponents: z.readonly(z.tuple([exponent, exponent])),
});

/** Symmetric matrices are written as their lower triangle by rows or, where `diagonal` is set, as their diagonal. */
const layoutSchema = z.strictObject({
  columns: indicesSchema,
  warped: z.boolean(),
  diagonal: z.boolean(),
  /** The covariance within parts. */
  pooled: vectorSchema,
  /** Variances in proportion to the squared range of each column. */
  ranges: z.readonly(z.array(positive)),
  /** The parts of each class. */
  classes: z.readonly(z.array(z.readonly(z.array(partSchema).check(z.minLength(1), z.maxLength(32))))),
  members: z.readonly(z.array(memberSchema).check(z.maxLength(16))),
});

/** Checks a saved default classifier's blend. */
export const savedBlendSchema = z.strictObject({
  kind: z.literal("blend"),
  classCount: z.int().check(z.gte(2), z.lte(1000)),
  axes: z.readonly(z.array(axisSchema).check(atMostColumns)),
  layouts: z.readonly(z.array(layoutSchema).check(z.maxLength(32))),
});
/** The JSON form of the default classifier's model of the numeric columns. */
export type SavedBlend = z.infer<typeof savedBlendSchema>;
