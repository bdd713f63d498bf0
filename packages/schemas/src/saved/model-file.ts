import * as z from "zod/mini";
import { classPriorsSchema, decisionRuleSchema } from "../decision.ts";
import { settingsSchema } from "../settings.ts";
import {
  classSummarySchema,
  indicesSchema,
  labelSchema,
  matrixSchema,
  summarySchema,
  vectorSchema,
} from "./summary.ts";

const variableSchema = z.strictObject({
  name: z.string(),
  categories: z.optional(z.readonly(z.array(z.string()))),
  /** Set where it told nothing in training, so that later rows need not have it. */
  idle: z.optional(z.boolean()),
});
/** A named column. One with `categories` holds indices into them. */
export type Variable = z.infer<typeof variableSchema>;

/** A density or class model of any kind. The catalog holds the schema of each kind. */
export const savedSchema = z.looseObject({ kind: z.string() });
/** The JSON form of a density or of a class model. */
export type Saved = z.infer<typeof savedSchema>;

const regionSchema = z.strictObject({
  centre: vectorSchema,
  sds: z.readonly(z.array(z.number().check(z.positive()))),
  /** Below the diagonal, row by row; absent where the columns count as unrelated. */
  correlations: z.optional(matrixSchema),
});
const regionsSchema = z.strictObject({
  columns: indicesSchema.check(z.minLength(1)),
  classes: z.array(regionSchema).check(z.minLength(1)),
});
/** An ellipsoid over some numeric columns for each class. A row outside all of them is novel. */
export type Regions = z.infer<typeof regionsSchema>;

const savedClassifierSchema = z.strictObject({
  classes: z.readonly(z.array(labelSchema).check(z.minLength(2))),
  priors: vectorSchema,
  model: savedSchema,
  regions: z.optional(regionsSchema),
});
/** The JSON form of a classifier. */
export type SavedClassifier = z.infer<typeof savedClassifierSchema>;

/** The version of the model format that is written. */
export const FORMAT_VERSION = 1;

const header = {
  format: z.literal("densitas-model"),
  formatVersion: z.literal(FORMAT_VERSION),
  variables: z.optional(z.readonly(z.array(variableSchema))),
};
const training = {
  settings: settingsSchema,
  /** Total weight of the rows. */
  n: z.number().check(z.positive()),
  /** The column that held the weights. */
  weights: z.optional(z.string()),
};

const densityFileSchema = z.strictObject({
  ...header,
  type: z.literal("density"),
  density: savedSchema,
  training: z.optional(z.strictObject({ ...training, summary: z.optional(summarySchema) })),
});
/** A saved density. */
export type DensityFile = z.infer<typeof densityFileSchema>;

const classifierFileSchema = z.strictObject({
  ...header,
  type: z.literal("classifier"),
  classifier: savedClassifierSchema,
  rule: z.optional(decisionRuleSchema),
  training: z.optional(
    z.strictObject({
      ...training,
      label: z.string(),
      classPriors: z.optional(classPriorsSchema),
      summaries: z.optional(z.readonly(z.array(classSummarySchema))),
    }),
  ),
});
/** A saved classifier. */
export type ClassifierFile = z.infer<typeof classifierFileSchema>;

/** Checks the shape of a model file; `loadModel` also checks its mathematics. */
export const modelFileSchema = z.discriminatedUnion("type", [densityFileSchema, classifierFileSchema]);
/** The content of a model file. */
export type ModelFile = z.infer<typeof modelFileSchema>;
