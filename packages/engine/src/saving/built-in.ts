import { categorical, type Family, families, multivariateT } from "@densitas/core";
import {
  betaGeometric,
  blendOf,
  categoryTables,
  classDensities,
  columnGroups,
  gaussian,
  loadParzen,
  lomax,
  parzenLayers,
  parzenWarped,
  plateau,
  product,
  sharedCovariance,
} from "@densitas/core/internal";
import {
  savedBetaGeometricSchema,
  savedBlendSchema,
  savedCategoricalSchema,
  savedCategoryTablesSchema,
  savedClassDensitiesSchema,
  savedColumnGroupsSchema,
  savedLomaxSchema,
  savedMultivariateNormalSchema,
  savedMultivariateTSchema,
  savedParzenLayersSchema,
  savedParzenSchema,
  savedParzenWarpedSchema,
  savedPlateauSchema,
  savedProductSchema,
  savedSharedCovarianceSchema,
} from "@densitas/schemas";
import * as z from "zod/mini";
import { type Loader, loader } from "./loader.ts";
import { shapeLoaders } from "./shapes.ts";

/** The loader of a family's members. */
export function familyLoader(family: Family): Loader {
  const { name, parameters } = family.definition;
  const params = z.strictObject(
    Object.fromEntries(Object.keys(parameters).map((parameter) => [parameter, z.number()])),
  );
  return loader(name, z.strictObject({ kind: z.literal(name), params }), (saved) => family(saved.params));
}

/** The loaders of every kind that densitas saves. They stand apart from the estimators, which a page that only predicts need not carry. */
export function builtInLoaders(): Loader[] {
  return [
    ...families.map(familyLoader),
    ...shapeLoaders(),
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
