import * as z from "zod/mini";
import { savedSchema } from "./model-file.ts";
import { atMostColumns, indicesSchema, matrixSchema, vectorSchema } from "./summary.ts";

/** Checks a saved mixture of any densities. */
export const savedMixtureOfSchema = z.strictObject({
  kind: z.literal("mixture-of"),
  weights: vectorSchema,
  components: z.array(savedSchema).check(z.minLength(1)),
});
/** The JSON form of a weighted sum of any densities. */
export type SavedMixtureOf = z.infer<typeof savedMixtureOfSchema>;

const transformNameSchema = z.enum(["log", "cube-root", "probit"]);
/** A rising map under which a density of one variable is estimated. */
export type TransformName = z.infer<typeof transformNameSchema>;

/** Checks a saved density on a transformed scale. */
export const savedTransformedSchema = z.strictObject({
  kind: z.literal("transformed"),
  transform: transformNameSchema,
  base: savedSchema,
});
/** The JSON form of a density seen through a transform. */
export type SavedTransformed = z.infer<typeof savedTransformedSchema>;

/** Checks a saved mixture of normals. */
export const savedMixtureSchema = z.strictObject({
  kind: z.literal("mixture"),
  params: z.union([
    z.strictObject({ weights: vectorSchema, means: vectorSchema, sds: vectorSchema }),
    z.strictObject({ weights: vectorSchema, means: matrixSchema, covariances: z.readonly(z.array(matrixSchema)) }),
  ]),
  /** Columns that are constant or follow from the others; the density is over the rest. */
  ignored: indicesSchema,
});
/** The JSON form of a mixture of normals. */
export type SavedMixture = z.infer<typeof savedMixtureSchema>;

/** Checks a saved histogram. */
export const savedHistogramSchema = z.strictObject({
  kind: z.literal("histogram"),
  params: z.union([
    z.strictObject({ edges: vectorSchema, counts: vectorSchema }),
    /** Of several columns: the bins of each cell that holds rows. A column with a single edge is ignored. */
    z.strictObject({ edges: matrixSchema, cells: z.readonly(z.array(indicesSchema)), counts: vectorSchema }),
  ]),
});

/** Checks a saved set of class histograms on shared bins. */
export const savedSharedBinsSchema = z.strictObject({
  kind: z.literal("shared-bins"),
  edges: matrixSchema,
  /** Of each class: the cells that hold rows, with the bin −1 for a missing value, and the weight in each. */
  classes: z.readonly(
    z
      .array(z.strictObject({ cells: z.readonly(z.array(z.readonly(z.array(z.int())))), counts: vectorSchema }))
      .check(z.minLength(1)),
  ),
});
/** The JSON form of the histograms of all classes. */
export type SavedSharedBins = z.infer<typeof savedSharedBinsSchema>;

const neighborhood = {
  k: z.number(),
  /** The unit of distance along each column; 0 for a column that is ignored. */
  units: vectorSchema.check(atMostColumns),
  weights: z.optional(vectorSchema),
};

/** Checks a saved nearest-neighbour estimate. */
export const savedNeighborsSchema = z.strictObject({ kind: z.literal("knn"), ...neighborhood, columns: matrixSchema });
/** The JSON form of a nearest-neighbour estimate, which holds its distinct training rows. */
export type SavedNeighbors = z.infer<typeof savedNeighborsSchema>;

/** Checks a saved vote of neighbours. */
export const savedNeighborVoteSchema = z.strictObject({
  kind: z.literal("neighbor-vote"),
  ...neighborhood,
  columns: z.readonly(z.array(z.readonly(z.array(z.nullable(z.number()))))),
  /** The index of each row's class. */
  codes: indicesSchema,
});
/** The JSON form of a vote of neighbours, which holds its distinct training rows. */
export type SavedNeighborVote = z.infer<typeof savedNeighborVoteSchema>;
