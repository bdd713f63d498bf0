import * as z from "zod/mini";
import { decisionRuleSchema } from "../decision.ts";
import { noteSchema } from "../note.ts";
import { evaluationSchema } from "./evaluation.ts";

/** Means over the held-out rows, with their standard deviations between folds; null where there is one fold. */
const foldScoresSchema = z.object({
  accuracy: z.number(),
  accuracySd: z.nullable(z.number()),
  logLoss: z.number(),
  logLossSd: z.nullable(z.number()),
});
/** How well a model did over the folds. */
export type FoldScores = z.infer<typeof foldScoresSchema>;

const crossValidationSchema = z.object({
  folds: z.int(),
  /** How many distinct rows took part, and whether they were a subsample. */
  rows: z.int(),
  sampled: z.boolean(),
  /** Those of the trained model, deciding for the most probable class. */
  ...foldScoresSchema.shape,
  /** Plain `lda`, `qda` and `naive-bayes`, and the `majority` class, on the same folds. */
  baselines: z.array(z.object({ model: z.string(), ...foldScoresSchema.shape })),
  /** All measures of the trained model's held-out predictions, under its decision rule. */
  heldOut: evaluationSchema,
});
/** How a model did on rows that it had not seen, beside the plain ones. */
export type CrossValidation = z.infer<typeof crossValidationSchema>;

/** Checks the report on a trained classifier. */
export const trainReportSchema = z.object({
  kind: z.literal("train"),
  model: z.string(),
  label: z.string(),
  features: z.array(z.string()),
  /** Total weight of the rows. */
  n: z.number(),
  classes: z.array(z.string()),
  /** Total weight of each class. */
  counts: z.array(z.number()),
  priors: z.array(z.number()),
  rule: decisionRuleSchema,
  /** Absent after `update` and `merge`, and where no row could be held out. */
  crossValidation: z.optional(crossValidationSchema),
  /** For a threshold set by a false-positive rate: the shares of held-out negative and positive rows above it. */
  detection: z.optional(z.object({ falsePositiveRate: z.number(), power: z.nullable(z.number()) })),
  notes: z.array(noteSchema),
});
/** What `train` built, or `update` or `merge` of a classifier. */
export type TrainReport = z.infer<typeof trainReportSchema>;
