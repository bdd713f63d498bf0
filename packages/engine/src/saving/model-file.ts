import {
  type Classifier,
  type Data,
  type Decider,
  DensitasError,
  type Density,
  type Variable,
  withRule,
} from "@densitas/core";
import { checkRegions, classifier, toPoints } from "@densitas/core/internal";
import {
  type ClassifierFile,
  type DensityFile,
  FORMAT_VERSION,
  type ModelFile,
  modelFileSchema,
} from "@densitas/schemas";
import { validate } from "../validate.ts";
import { builtInLoaders } from "./built-in.ts";
import { type Loader, loadingWith } from "./loader.ts";

/** A density from a model file. It takes records by column name, where the file names its columns. */
export type LoadedDensity = Density & { readonly type: "density"; readonly variables?: readonly Variable[] };
/** A classifier from a model file, under the decision rule saved with it. It takes records by column name. */
export type LoadedClassifier = Decider & { readonly type: "classifier" };
type Loaded = { density: LoadedDensity; classifier: LoadedClassifier };
/** A model beside the file that it came from. */
export type Opened =
  | { type: "density"; file: DensityFile; model: LoadedDensity }
  | { type: "classifier"; file: ClassifierFile; model: LoadedClassifier };

const HEADER = { format: "densitas-model", formatVersion: FORMAT_VERSION } as const;

/** What a loaded model's file held besides the model, so that saving it again loses nothing. */
const filesOfLoaded = /* @__PURE__ */ new WeakMap<object, ModelFile>();

/** The file of a density. */
export function densityFile(
  density: Density,
  variables?: readonly Variable[],
  training?: DensityFile["training"],
): DensityFile {
  return { ...HEADER, type: "density", variables, density: density.toJSON(), training };
}

/** The file of a classifier. */
export function classifierFile(model: Classifier | Decider, training?: ClassifierFile["training"]): ClassifierFile {
  const rule = "rule" in model ? model.rule : undefined;
  return { ...HEADER, type: "classifier", variables: model.variables, classifier: model.toJSON(), rule, training };
}

/** The text of a model file for a density or a classifier. */
export function saveModel(model: Density | Classifier | Decider): string {
  return `${JSON.stringify(filesOfLoaded.get(model) ?? ("classes" in model ? classifierFile(model) : densityFile(model)))}\n`;
}

function checkVariables({ variables }: ModelFile, dimension: number): void {
  if (variables && variables.length !== dimension) {
    throw new DensitasError("invalid-model", `it names ${variables.length} columns for a model of ${dimension}`);
  }
}

function build(file: ModelFile, loaders: readonly Loader[]): Opened {
  const { variables } = file;
  if (file.type === "classifier") {
    const model = loadingWith(loaders).classModel(file.classifier.model);
    checkVariables(file, model.dimension);
    const { regions } = file.classifier;
    if (regions) checkRegions(regions, model.dimension);
    const decider = withRule(
      classifier({ ...file.classifier, model, variables, regions: () => regions }),
      file.rule ?? {},
    );
    return { type: file.type, file, model: { ...decider, type: file.type } };
  }
  const density = loadingWith(loaders).density(file.density);
  checkVariables(file, density.dimension);
  const logDensities = (data: Data): Float64Array => density.logDensities(toPoints(data, density.dimension, variables));
  const logDensity: Density["logDensity"] = (point) =>
    typeof point === "object" ? logDensities([point] as Data)[0] : density.logDensity(point);
  return { type: file.type, file, model: { ...density, type: file.type, variables, logDensity, logDensities } };
}

/** Validates the content of a model file, and rebuilds its model. */
export function openModel(content: unknown, loaders: readonly Loader[]): Opened {
  const { format, formatVersion } = (content ?? {}) as { format?: unknown; formatVersion?: unknown };
  if (format !== HEADER.format)
    throw new DensitasError("invalid-model", `this is not a model file: it lacks "format": "${HEADER.format}"`);
  if (typeof formatVersion === "number" && formatVersion > FORMAT_VERSION) {
    throw new DensitasError(
      "invalid-model",
      `this model has format version ${formatVersion}, which needs a newer densitas`,
    );
  }
  try {
    return build(
      validate(modelFileSchema, content, "invalid-model", (path) => path.join(".")),
      loaders,
    );
  } catch (error) {
    if (error instanceof DensitasError && error.code === "unknown-kind") throw error;
    // A RangeError is the stack running out on input nested without end.
    if (!(error instanceof DensitasError || error instanceof RangeError)) throw error;
    throw new DensitasError("invalid-model", `the model is damaged: ${error.message}`);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw new DensitasError("invalid-model", `this is not a model file: ${(error as Error).message}`);
  }
}

/**
 * The model in a model file, from its text or its parsed content. Name the `type` that you expect, to have it
 * checked and typed. Models of plugins need the `loaders` of a catalog that has them.
 */
export function loadModel<Type extends Opened["type"] = Opened["type"]>(
  source: string | object,
  { type, loaders = builtInLoaders() }: { type?: Type; loaders?: readonly Loader[] } = {},
): Loaded[Type] {
  const opened = openModel(typeof source === "string" ? parseJson(source) : source, loaders);
  if (type && opened.type !== type)
    throw new DensitasError("invalid-model", `this model is a ${opened.type}, not a ${type}`);
  filesOfLoaded.set(opened.model, opened.file);
  return opened.model as Loaded[Type];
}
