import { categorical, type Family, families, mixtureOf, type Sample } from "@densitas/core";
import {
  betaGeometric,
  blendOf,
  categoryTables,
  classDensities,
  columnGroups,
  gaussian,
  gaussianMixture,
  histogramDensity,
  loadParzen,
  lomax,
  multivariateT,
  neighborsDensity,
  neighborVote,
  parzenLayers,
  parzenWarped,
  plateau,
  product,
  sharedBins,
  sharedCovariance,
  toSample,
  transformed,
} from "@densitas/core/internal";
import {
  type SavedNeighborVote,
  savedBetaGeometricSchema,
  savedBlendSchema,
  savedCategoricalSchema,
  savedCategoryTablesSchema,
  savedClassDensitiesSchema,
  savedColumnGroupsSchema,
  savedHistogramSchema,
  savedLomaxSchema,
  savedMixtureOfSchema,
  savedMixtureSchema,
  savedMultivariateNormalSchema,
  savedMultivariateTSchema,
  savedNeighborsSchema,
  savedNeighborVoteSchema,
  savedParzenLayersSchema,
  savedParzenSchema,
  savedParzenWarpedSchema,
  savedPlateauSchema,
  savedProductSchema,
  savedSharedBinsSchema,
  savedSharedCovarianceSchema,
  savedTransformedSchema,
} from "@densitas/schemas";
import * as z from "zod/mini";
import { type Loader, loader } from "./loader.ts";

/** The loader of a family's members. */
export function familyLoader(family: Family): Loader {
  const { name, parameters } = family.definition;
  const params = z.strictObject(
    Object.fromEntries(Object.keys(parameters).map((parameter) => [parameter, z.number()])),
  );
  return loader(name, z.strictObject({ kind: z.literal(name), params }), (saved) => family(saved.params));
}

/** The rows that a saved model of neighbours holds. */
export function heldRows({ columns, weights }: Pick<SavedNeighborVote, "columns" | "weights">): Sample {
  const sample = toSample({ columns: columns.map((cells) => Float64Array.from(cells, (cell) => cell ?? Number.NaN)) });
  return { ...sample, weights: weights && new Float64Array(weights) };
}

/** The loaders of every kind that densitas saves. They stand apart from the estimators, which a page that only predicts need not carry. */
export function builtInLoaders(): Loader[] {
  return [
    ...families.map(familyLoader),
    loader("mixture", savedMixtureSchema, ({ params, ignored }) => gaussianMixture(params, ignored)),
    loader("mixture-of", savedMixtureOfSchema, ({ components, weights }, nested) =>
      mixtureOf(components.map(nested.density), weights),
    ),
    loader("transformed", savedTransformedSchema, ({ base, transform }, nested) =>
      transformed(nested.density(base), transform),
    ),
    loader("histogram", savedHistogramSchema, ({ params }) => histogramDensity(params)),
    loader("shared-bins", savedSharedBinsSchema, sharedBins),
    loader("knn", savedNeighborsSchema, (saved) => neighborsDensity({ ...saved, sample: heldRows(saved) })),
    loader("neighbor-vote", savedNeighborVoteSchema, (saved) =>
      neighborVote({ ...saved, sample: heldRows(saved), codes: new Float64Array(saved.codes) }),
    ),
    loader("categorical", savedCategoricalSchema, categorical),
    loader("multivariate-normal", savedMultivariateNormalSchema, ({ params, ignored }) => gaussian(params, ignored)),
    loader("multivariate-t", savedMultivariateTSchema, ({ params, ignored }) => multivariateT(params, ignored)),
    loader("lomax", savedLomaxSchema, ({ params }) => lomax(params)),
    loader("beta-geometric", savedBetaGeometricSchema, ({ params }) => betaGeometric(params)),
    loader("plateau", savedPlateauSchema, ({ params }) => plateau(params)),
    loader("shared-covariance", savedSharedCovarianceSchema, sharedCovariance),
    loader("parzen", savedParzenSchema, loadParzen),
    loader("parzen-layers", savedParzenLayersSchema, parzenLayers),
    loader("parzen-warped", savedParzenWarpedSchema, ({ windows, warps }) => parzenWarped(loadParzen(windows), warps)),
    loader("product", savedProductSchema, ({ factors }, nested) =>
      product(factors.map((factor) => factor && nested.density(factor))),
    ),
    loader("blend", savedBlendSchema, blendOf),
    loader("category-tables", savedCategoryTablesSchema, categoryTables),
    loader("column-groups", savedColumnGroupsSchema, ({ dimension, groups }, nested) =>
      columnGroups(
        dimension,
        groups.map(({ columns, model }) => ({ columns, model: nested.classModel(model) })),
      ),
    ),
    loader("class-densities", savedClassDensitiesSchema, ({ densities }, nested) =>
      classDensities(densities.map(nested.density)),
    ),
  ];
}
