import * as z from "zod/mini";

/** An open end is infinite, which JSON writes as null. */
export const intervalSchema = z.tuple([z.number(), z.number()]);

const testSchema = z.object({ statistic: z.number(), pValue: z.number() });

/** Checks the results of the tests of fit. */
export const goodnessOfFitSchema = z.object({
  /** By the least p-value: a misfit below 0.01, and doubtful below 0.05. */
  verdict: z.enum(["fits", "doubtful", "misfit"]),
  /** The largest gap between the cumulative shares of data and model, apart from what rounding causes. */
  largestGap: z.number(),
  /** For censored data, the largest gap to the Kaplan-Meier or Turnbull curve. */
  ks: testSchema,
  ad: z.optional(testSchema),
  chiSquared: z.optional(z.extend(testSchema, { df: z.number() })),
  /** What the model was compared with. */
  method: z.enum(["values", "rounded", "counts", "kaplan-meier", "turnbull"]),
  /** The rounds of the bootstrap. Its least p-value is 1 / (rounds + 1). */
  rounds: z.number(),
  /** Set where each round drew only this many values, and its distances were scaled. */
  drawn: z.optional(z.number()),
  /** Set where only this many rows, drawn at random, were tested. */
  subsample: z.optional(z.number()),
});
/** Whether the data could have come from the model. */
export type GoodnessOfFit = z.infer<typeof goodnessOfFitSchema>;
