import * as z from "zod/mini";
import { noteSchema } from "../note.ts";
import { bayesReportShape } from "./bayes.ts";
import { goodnessOfFitSchema, intervalSchema } from "./inference.ts";
import { rankedSchema, skippedSchema } from "./ranking.ts";

const numbers = z.array(z.number());

const sketchSchema = z.object({
  /** What the heights are: a density, the probability of each count, or the share at or below each value. */
  kind: z.enum(["density", "mass", "cdf"]),
  /** The values at the first and last column. */
  low: z.number(),
  high: z.number(),
  /** Round values to mark, and the column of each. */
  ticks: z.array(z.object({ value: z.number(), column: z.number() })),
  /** The height in each column, from 0 to 1. The model's is null where it has nothing to mark. */
  data: numbers,
  model: z.array(z.nullable(z.number())),
  /** The weight of the rows that lie outside. */
  outside: z.number(),
});
/** The data and the fitted curve, coarse enough to draw in text. */
export type Sketch = z.infer<typeof sketchSchema>;

/** Checks the report on a fitted density. */
export const fitReportSchema = z.object({
  kind: z.literal("fit"),
  model: z.string(),
  /** The model in words, such as "mixture of 2 normals". */
  title: z.string(),
  columns: z.array(z.string()),
  /** Total weight of the rows. */
  n: z.number(),
  /** The weight of those whose value is known only to lie in some range. */
  censored: z.optional(z.number()),
  params: z.record(z.string(), z.unknown()),
  /** For a mixture of logarithms: the median of each component, in the data's units. */
  componentMedians: z.optional(numbers),
  /** The names of the parameters that were given, not estimated. */
  fixed: z.optional(z.array(z.string())),
  logLikelihood: z.optional(z.number()),
  aic: z.optional(z.number()),
  bic: z.optional(z.number()),
  /** The level of every interval. */
  level: z.number(),
  standardErrors: z.optional(z.record(z.string(), z.number())),
  intervals: z.optional(z.record(z.string(), intervalSchema)),
  quantiles: z.optional(
    z.array(
      z.object({
        p: z.number(),
        value: z.number(),
        interval: z.optional(intervalSchema),
        /** The data's own quantile, where the data reaches that far. */
        observed: z.optional(z.number()),
      }),
    ),
  ),
  goodnessOfFit: z.optional(goodnessOfFitSchema),
  /** Best first. */
  ranking: z.optional(z.array(rankedSchema)),
  /** Set where the ranking compares the probabilities of cells of this width around the values. */
  rankingStep: z.optional(z.number()),
  skipped: z.optional(z.array(skippedSchema)),
  sketch: z.optional(sketchSchema),
  ...bayesReportShape,
  notes: z.array(noteSchema),
});
/** What `fit` found, or `update` or `merge` of a density. */
export type FitReport = z.infer<typeof fitReportSchema>;
