export { modelLaws, pluginLaws } from "./catalog-laws.ts";
export { classifierLaws, densityLaws, type Law } from "./laws.ts";
export type { LawOptions } from "./subject.ts";
