import * as z from "zod/mini";

/** Checks a list of finite numbers. */
export const vectorSchema = z.readonly(z.array(z.number()));
/** Checks rows of finite numbers. */
export const matrixSchema = z.readonly(z.array(vectorSchema));
/** Checks a list of indices from 0. */
export const indicesSchema = z.readonly(z.array(z.int().check(z.nonnegative())));
/** Caps a list with an item for each column, before anything is built whose size is the square of theirs. */
export const atMostColumns = z.maxLength(2000);
/** Checks the name of a class or category. */
export const labelSchema = z.union([z.string(), z.number()]);
/** The name of a class. */
export type Label = z.infer<typeof labelSchema>;

const momentsSchema = z.strictObject({
  kind: z.literal("moments"),
  weight: z.number().check(z.positive()),
  /** The mean is origin + offset: two numbers keep its digits when the data sits far from zero. */
  origin: vectorSchema,
  offset: vectorSchema,
  /** Σ w (x − mean)(x − mean)ᵀ */
  scatter: matrixSchema,
  min: vectorSchema,
  max: vectorSchema,
});
/** Weight, mean, centred scatter and extremes of some rows. */
export type Moments = z.infer<typeof momentsSchema>;

const incompleteMomentsSchema = z.strictObject({
  kind: z.literal("incomplete-moments"),
  dimension: z.int().check(z.positive(), z.lte(2000)),
  /** For each common pattern of missing columns, the moments of the other columns. */
  groups: z.array(z.strictObject({ missing: indicesSchema, moments: momentsSchema })),
  /** The rows of rare patterns, with 0 in their missing cells. */
  rows: z.array(
    z.strictObject({ missing: indicesSchema, values: vectorSchema, weight: z.number().check(z.positive()) }),
  ),
  /** The weight of the rows whose missing cells were integrated out for good, to bound the size. */
  folded: z.number().check(z.nonnegative()),
});
/** What the normal likelihood needs of rows that may lack cells. */
export type IncompleteMoments = z.infer<typeof incompleteMomentsSchema>;

const logsSchema = z.strictObject({
  kind: z.literal("logs"),
  weight: z.number().check(z.positive()),
  /** The mean of log x is log origin + offset, which keeps its digits when the values lie close together. */
  origin: z.number().check(z.positive()),
  offset: z.number(),
  /** The log of the mean less the mean of the logs. */
  gap: z.number().check(z.nonnegative()),
  /** Σ w (log x − its mean)², where the fit needs it. */
  scatter: z.optional(z.number().check(z.nonnegative())),
  min: z.number().check(z.positive()),
  max: z.number().check(z.positive()),
});
/** Weight, means and extremes of positive values and their logs. */
export type Logs = z.infer<typeof logsSchema>;

const countsSchema = z.strictObject({
  kind: z.literal("counts"),
  values: z.readonly(z.array(labelSchema)),
  weights: z.readonly(z.array(z.number().check(z.nonnegative()))),
});
/** The total weight of each distinct value. */
export type Counts = z.infer<typeof countsSchema>;

/** Named summaries, such as one for each column. Parts of the same name merge. */
export interface Parts {
  readonly kind: "parts";
  readonly parts: readonly { readonly name: string; readonly summary: Summary }[];
}
const partsSchema = z.strictObject({
  kind: z.literal("parts"),
  parts: z.array(z.strictObject({ name: z.string(), summary: z.lazy((): z.ZodMiniType<Summary> => summarySchema) })),
});

/** Checks sufficient statistics of any kind. */
export const summarySchema: z.ZodMiniType<Summary> = z.discriminatedUnion("kind", [
  momentsSchema,
  incompleteMomentsSchema,
  logsSchema,
  countsSchema,
  partsSchema,
]);
/** Sufficient statistics that merge. */
export type Summary = Moments | IncompleteMoments | Logs | Counts | Parts;

/** Checks the sufficient statistics of one class. */
export const classSummarySchema = z.strictObject({
  label: labelSchema,
  weight: z.number().check(z.positive()),
  summary: summarySchema,
});
/** The sufficient statistics of one class. */
export type ClassSummary = z.infer<typeof classSummarySchema>;
