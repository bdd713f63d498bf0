export { builtInCatalog } from "./catalog/built-in.ts";
export { type Catalog, type ModelEntry, modelsFor } from "./catalog/catalog.ts";
export type { JobContext, Outcome } from "./context.ts";
export { gridOver, heightAxis, pointsAlong } from "./pictures/axes.ts";
export type { Gallery } from "./pictures/picture.ts";
export { runJob } from "./run-job.ts";
export { type Loader, loader } from "./saving/loader.ts";
export { type LoadedClassifier, type LoadedDensity, loadModel, saveModel } from "./saving/model-file.ts";
export { engineTasks } from "./tasks.ts";
