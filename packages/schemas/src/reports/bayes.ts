import * as z from "zod/mini";
import { intervalSchema } from "./inference.ts";

const valuesSchema = z.record(z.string(), z.unknown());

const estimateSchema = z.object({
  /** A parameter, or an element of one: `mean[height]`. */
  name: z.string(),
  /** Of its posterior. A mean or sd that diverges is infinite, which JSON writes as null. */
  mean: z.number(),
  sd: z.number(),
  median: z.number(),
  interval: intervalSchema,
  /** Absent where the data has no maximum-likelihood estimate. */
  maximumLikelihood: z.optional(z.number()),
  /** How much of the estimate comes from the prior, from 0 to 1. */
  priorShare: z.number(),
});

/** What a Bayesian fit adds to its report. */
export const bayesReportShape = {
  /** The parameters of the prior and of the posterior; without a closed form, the posterior's are its means. */
  prior: z.optional(valuesSchema),
  posterior: z.optional(valuesSchema),
  logEvidence: z.optional(z.number()),
  bayes: z.optional(
    z.object({
      priorKind: z.string(),
      /** That of the prior where it is conjugate, and otherwise "quadrature". */
      posteriorKind: z.string(),
      /** Whether the prior was left to densitas. */
      weak: z.boolean(),
      /** The family's parameters where their posterior density is highest. */
      mode: valuesSchema,
      estimates: z.array(estimateSchema),
      /** The model that is saved, with its parameters where they are few. */
      predictive: z.object({ kind: z.string(), params: valuesSchema }),
    }),
  ),
};
