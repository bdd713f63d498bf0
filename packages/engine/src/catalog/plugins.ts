import type { Family, FamilyDefinition } from "@densitas/core";
import * as core from "@densitas/core";
import { optionError, quoted, RANGES, SUPPORTS } from "@densitas/core/internal";
import { type ModelOption, modelOptions } from "@densitas/schemas";
import * as z from "zod/mini";
import { familyLoader } from "../saving/built-in.ts";
import type { Loader } from "../saving/loader.ts";
import { validate } from "../validate.ts";
import { builtInCatalog } from "./built-in.ts";
import type { Catalog, ModelEntry } from "./catalog.ts";
import { familyEntry } from "./parametric.ts";

// biome-ignore lint/suspicious/noExplicitAny: each family has parameters of its own
type AnyFamily = FamilyDefinition<any> | { readonly definition: FamilyDefinition<any> };

/** What a plugin adds to the catalog. */
export interface PluginParts {
  /** Families of one variable, or their definitions. Each gets its estimators, its classifier and its loader. */
  readonly families?: readonly AnyFamily[];
  /** Whole estimators, under the names that `--model` takes. */
  readonly models?: readonly (Omit<ModelEntry, "options"> & Partial<Pick<ModelEntry, "options">>)[];
  /** A loader for each new kind that those estimators save. */
  readonly loaders?: readonly Loader[];
}

/** The default export of a plugin file. As a function it is handed the library, so that the file need import nothing. */
export type Plugin = PluginParts | ((densitas: typeof core) => PluginParts);

const nameSchema = z.string().check(z.regex(/^[a-z][a-z\d-]*$/, "use lower-case letters, digits and hyphens"));
const functionSchema = z.custom((value) => typeof value === "function", "expected a function");
const described = { name: nameSchema, description: z.string() };

const partsSchema = z.strictObject({
  families: z.optional(z.array(z.unknown())),
  models: z.optional(
    z.array(
      z
        .object({
          ...described,
          options: z.optional(z.array(z.enum(Object.keys(modelOptions) as ModelOption[]))),
          density: z.optional(functionSchema),
          classifier: z.optional(functionSchema),
        })
        .check(z.refine(({ density, classifier }) => density || classifier, "it needs density or classifier")),
    ),
  ),
  loaders: z.optional(z.array(z.object({ kind: nameSchema, load: functionSchema }))),
});

const definitionSchema = z.object({
  ...described,
  support: z.enum(Object.keys(SUPPORTS)),
  parameters: z.record(
    z.string(),
    z.object({ range: z.enum(Object.keys(RANGES)), role: z.enum(["location", "scale", "rate", "log-scale", "shape"]) }),
  ),
  formulas: functionSchema,
});

const momentSchema = z.custom((value) => typeof value === "number", "expected a number");
const formulasSchema = z.object({
  logDensity: functionSchema,
  cdf: functionSchema,
  survival: functionSchema,
  quantile: functionSchema,
  mean: momentSchema,
  variance: momentSchema,
});

function check(schema: z.ZodMiniType, value: unknown, ...place: string[]): void {
  validate(schema, value, (path, problem) =>
    optionError("plugin", `${[...place, ...path].join(".") || "its default export"}: ${problem}`),
  );
}

/** A family is made anew from its definition, so it does not matter which copy of densitas the plugin saw. */
function familyOf(given: AnyFamily, index: number): Family {
  const definition: FamilyDefinition<core.ParameterValues> = Object(given).definition ?? given;
  check(definitionSchema, definition, `families.${index}`);
  const params = Object.fromEntries(
    Object.entries(definition.parameters).map(([name, { range }], at) => [name, RANGES[range].fromReal(at)]),
  );
  if (!definition.conflict?.(params)) check(formulasSchema, definition.formulas(params), `${definition.name}.formulas`);
  return core.defineFamily(definition);
}

function checkDistinct(what: string, names: readonly string[]): void {
  const taken = names.find((name, at) => names.indexOf(name) < at);
  if (taken !== undefined)
    throw optionError("plugin", `there is a ${what} called ${quoted(taken)} already; choose another name`);
}

/** A catalog with what a plugin adds; by default the built-in one. The catalog that was given stays as it is. */
export function withPlugin(plugin: Plugin, catalog: Catalog = builtInCatalog()): Catalog {
  const parts = typeof plugin === "function" ? plugin(core) : plugin;
  check(partsSchema, parts);
  const families = (parts.families ?? []).map(familyOf);
  const own = (parts.models ?? []).map((entry) => ({ ...entry, options: entry.options ?? [] }));
  if (families.length + own.length + (parts.loaders?.length ?? 0) === 0)
    throw optionError("plugin", "it adds no families, models or loaders");
  const models = [...catalog.models, ...families.map(familyEntry), ...own];
  const loaders = [...catalog.loaders, ...families.map(familyLoader), ...(parts.loaders ?? [])];
  const [modelNames, kinds] = [models.map(({ name }) => name), loaders.map(({ kind }) => kind)];
  checkDistinct("model", modelNames);
  checkDistinct("saved kind", kinds);
  return { models, loaders };
}
