import * as z from "zod/mini";
import { decisionOptions } from "./decision.ts";
import { seedSchema, settingsSchema } from "./settings.ts";
import { readOptionsSchema } from "./table.ts";

const probability = z.number().check(z.gt(0), z.lt(1));
const column = z.optional(z.string());
const columns = z.optional(z.array(z.string()).check(z.minLength(1)));

/** Files are named, not held: the app that runs a job says what a name means. */
const reading = { data: z.string(), read: z.prefault(readOptionsSchema, {}) };
const learning = { settings: z.prefault(settingsSchema, {}), weights: column };
const reporting = {
  quantiles: z._default(z.array(probability), []),
  level: z._default(probability, 0.95),
  /** Whether to test the fit and sketch it. */
  diagnostics: z._default(z.boolean(), true),
};
const using = { model: z.string(), seed: z.optional(seedSchema) };

const jobs = {
  fit: z.strictObject({
    command: z.literal("fit"),
    ...reading,
    ...learning,
    ...reporting,
    columns,
    censored: column,
    event: column,
    upper: column,
  }),
  train: z.strictObject({
    command: z.literal("train"),
    ...reading,
    ...learning,
    ...decisionOptions,
    label: z.string(),
    features: columns,
    positive: z.optional(z.string()),
    falsePositiveRate: z.optional(probability),
    /** The folds of cross-validation; 0 skips it. */
    folds: z.optional(
      z.int().check(
        z.nonnegative(),
        z.maximum(100),
        z.refine((count) => count !== 1, "must be 0, or at least 2"),
      ),
    ),
  }),
  predict: z.strictObject({
    command: z.literal("predict"),
    ...using,
    ...reading,
    ...decisionOptions,
    explain: z.optional(z.boolean()),
  }),
  evaluate: z.strictObject({
    command: z.literal("evaluate"),
    ...using,
    ...reading,
    ...decisionOptions,
    label: column,
    weights: column,
  }),
  score: z.strictObject({ command: z.literal("score"), ...using, ...reading, rarerThan: z.optional(probability) }),
  sample: z.strictObject({ command: z.literal("sample"), ...using, count: z.int().check(z.positive()) }),
  update: z.strictObject({ command: z.literal("update"), ...using, ...reading, ...reporting, weights: column }),
  merge: z.strictObject({
    command: z.literal("merge"),
    ...reporting,
    models: z.array(z.string()).check(z.minLength(2)),
  }),
};

/** Checks a job, and fills in its defaults. */
export const jobSchema = z.discriminatedUnion("command", [
  jobs.fit,
  jobs.train,
  jobs.predict,
  jobs.evaluate,
  jobs.score,
  jobs.sample,
  jobs.update,
  jobs.merge,
]);
/** A request to the engine, as an app writes it. */
export type JobInput = z.input<typeof jobSchema>;
/** The name of a kind of job. */
export type Command = keyof typeof jobs;
/** A validated request to the engine, with its defaults filled in. */
export type Job<Name extends Command = Command> = z.infer<(typeof jobs)[Name]>;
