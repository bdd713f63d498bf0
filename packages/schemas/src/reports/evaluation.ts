import * as z from "zod/mini";
import { noteSchema } from "../note.ts";

const numbers = z.array(z.number());

/** Checks the measures of a classifier. */
export const evaluationSchema = z.object({
  /** Total weight of the rows. */
  n: z.number(),
  classes: z.array(z.string()),
  /** The classes, then any other decisions of the cost table. */
  decisions: z.array(z.string()),
  /** The share of the decided rows whose decision is their class; null where none was decided. */
  accuracy: z.nullable(z.number()),
  /** The share of rows left undecided. */
  rejected: z.number(),
  /** Mean of −log P(true class), with probabilities floored at 1e-15. */
  logLoss: z.number(),
  /** Mean of Σ (P(class) − [class is true])² over all classes. */
  brier: z.number(),
  /** Mean cost of a decided row, under a cost table. */
  expectedCost: z.optional(z.nullable(z.number())),
  /** A row for each true class, a column for each decision. */
  confusion: z.array(numbers),
  byClass: z.array(
    z.object({ label: z.string(), n: z.number(), precision: z.nullable(z.number()), recall: z.nullable(z.number()) }),
  ),
  /** Rows grouped by their best posterior: its mean, and how often that class was the true one. */
  calibration: z.object({
    bins: z.array(z.object({ n: z.number(), confidence: z.number(), accuracy: z.number() })),
    /** The weighted mean gap between the two. */
    error: z.number(),
  }),
  /** Each class against the rest, for the classes that have rows on both sides. */
  roc: z.array(
    z.object({ label: z.string(), area: z.number(), falsePositiveRates: numbers, truePositiveRates: numbers }),
  ),
  /** The mean of the areas. */
  auc: z.nullable(z.number()),
  /** The error of the most probable class among the rows that each reject threshold keeps. */
  rejection: z.array(z.object({ threshold: z.number(), rejected: z.number(), error: z.number() })),
});
/** The measures of a classifier's posteriors and decisions against the true classes. */
export type Evaluation = z.infer<typeof evaluationSchema>;

/** Checks the report of `evaluate` on a classifier. */
export const evaluationReportSchema = z.object({
  kind: z.literal("evaluation"),
  ...evaluationSchema.shape,
  notes: z.array(noteSchema),
});
/** How well a classifier does on labelled rows. */
export type EvaluationReport = z.infer<typeof evaluationReportSchema>;

/** Checks the report of `evaluate` on a density. */
export const likelihoodReportSchema = z.object({
  kind: z.literal("likelihood"),
  n: z.number(),
  logLikelihood: z.number(),
  /** Minus the mean log density. */
  logLoss: z.number(),
  notes: z.array(noteSchema),
});
/** How well a density does on some rows. */
export type LikelihoodReport = z.infer<typeof likelihoodReportSchema>;
