export * from "@densitas/core";
export { type LoadedClassifier, type LoadedDensity, loadModel, saveModel } from "@densitas/engine";
