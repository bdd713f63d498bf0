import { type Classifier, type Decider, DensitasError, type Density, type Variable, withRule } from "@densitas/core";
import { checkRegions, classifier, withVariables } from "@densitas/core/internal";
import {
  type ClassifierFile,
  type DensityFile,
  FORMAT_VERSION,
  type ModelFile,
  modelFileSchema,
} from "@densitas/schemas";
import { builtInLoaders } from "./built-in.ts";
import { checkStatistics, checkVariables, survivesJson } from "./consistency.ts";
import { type Loader, loadingWith, validateSaved } from "./loader.ts";

/** A density from a model file. It takes records by column name, where the file names its columns. */
export type LoadedDensity = Density & { readonly type: "density" };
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

/** The file of a density. Statistics that have overflowed are left out, since it could not be loaded with them. */
export function densityFile(
  density: Density,
  variables?: readonly Variable[],
  training?: DensityFile["training"],
): DensityFile {
  const saved = density.toJSON();
  if (!survivesJson(saved))
    throw new DensitasError("out-of-range", `this ${saved.kind} model cannot be saved: a number in it is not finite`);
  const kept = !training || survivesJson(training) ? training : { ...training, summary: undefined };
  return { ...HEADER, type: "density", variables, density: saved, training: kept };
}

/** The file of a classifier, likewise. */
export function classifierFile(model: Classifier | Decider, training?: ClassifierFile["training"]): ClassifierFile {
  const rule = "rule" in model ? model.rule : undefined;
  const kept = !training || survivesJson(training) ? training : { ...training, summaries: undefined };
  return {
    ...HEADER,
    type: "classifier",
    variables: model.variables,
    classifier: model.toJSON(),
    rule,
    training: kept,
  };
}

/** The text of a model file for a density or a classifier. */
export function saveModel(model: Density | Classifier | Decider): string {
  if (typeof model?.toJSON !== "function")
    throw new DensitasError("invalid-model", "this is not a model; of a fit, save its `model`");
  const file =
    filesOfLoaded.get(model) ?? ("classes" in model ? classifierFile(model) : densityFile(model, model.variables));
  return `${JSON.stringify(file)}\n`;
}

function build(file: ModelFile, loaders: readonly Loader[]): Opened {
  const { variables } = file;
  checkStatistics(file);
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
  return { type: file.type, file, model: { ...withVariables(density, variables), type: file.type } };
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
    return build(validateSaved(modelFileSchema, content), loaders);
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
