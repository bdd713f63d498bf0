import * as z from "zod/mini";

/** The options of `train`, `predict` and `evaluate` that turn posteriors into decisions. */
export const decisionOptions = {
  classPriors: z.optional(
    z.union([z.literal("equal"), z.array(z.object({ label: z.string(), prior: z.number().check(z.nonnegative()) }))]),
  ),
};
