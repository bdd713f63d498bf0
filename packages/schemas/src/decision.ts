import * as z from "zod/mini";
import { labelSchema, matrixSchema } from "./saved/summary.ts";

/** Checks class priors as the user gives them. */
export const classPriorsSchema = z.union([
  z.literal("equal"),
  z.array(z.strictObject({ label: z.string(), prior: z.number().check(z.nonnegative()) })),
]);
/** Class priors as the user gives them, in place of the class frequencies. */
export type ClassPriors = z.infer<typeof classPriorsSchema>;

const rejectSchema = z.number().check(z.nonnegative(), z.maximum(1));

/** The options of `train`, `predict` and `evaluate` that turn posteriors into decisions. */
export const decisionOptions = {
  classPriors: z.optional(classPriorsSchema),
  /** The name of a table: a row for each true class, named in the first column, and a column for each decision. */
  costs: z.optional(z.string()),
  reject: z.optional(rejectSchema),
};

/** Checks a decision rule. */
export const decisionRuleSchema = z.strictObject({
  /** Decide for the least expected cost. `table` has a row for each class and a column for each of `decisions`. */
  costs: z.optional(z.strictObject({ decisions: z.readonly(z.array(labelSchema)), table: matrixSchema })),
  /** Decide for `positive` where the log likelihood ratio of it to the other class lies above `logRatio`. */
  threshold: z.optional(z.strictObject({ positive: labelSchema, logRatio: z.number() })),
  /** Decide nothing where the best posterior is below this. */
  reject: z.optional(rejectSchema),
});
/** How posteriors become a decision. The empty rule picks the most probable class, which makes the fewest errors. */
export type DecisionRule = z.infer<typeof decisionRuleSchema>;
