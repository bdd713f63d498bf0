export * from "@densitas/core";
export {
  type LoadedClassifier,
  type LoadedDensity,
  loadModel,
  type Plugin,
  saveModel,
  withPlugin,
} from "@densitas/engine";
