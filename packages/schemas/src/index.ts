// Every type is public, but of the schemas only those of whole documents, and the parts of the model format.

export * from "./chart.ts";
export type { ClassPriors, DecisionRule } from "./decision.ts";
export * from "./fault.ts";
export * from "./flag.ts";
export * from "./job.ts";
export type { Note } from "./note.ts";
export {
  type Evaluation,
  type EvaluationReport,
  evaluationReportSchema,
  type LikelihoodReport,
  likelihoodReportSchema,
} from "./reports/evaluation.ts";
export * from "./reports/fit.ts";
export type { GoodnessOfFit } from "./reports/inference.ts";
export type { Skipped } from "./reports/ranking.ts";
export * from "./reports/report.ts";
export * from "./reports/train.ts";
export * from "./saved/bayes.ts";
export * from "./saved/blend.ts";
export * from "./saved/composite.ts";
export * from "./saved/gaussian.ts";
export {
  type ClassifierFile,
  type DensityFile,
  FORMAT_VERSION,
  type ModelFile,
  modelFileSchema,
  type Regions,
  type Saved,
  type SavedClassifier,
  savedSchema,
  type Variable,
} from "./saved/model-file.ts";
export * from "./saved/parzen.ts";
export * from "./saved/raw-table.ts";
export * from "./saved/shapes.ts";
export {
  type ClassSummary,
  type Counts,
  type IncompleteMoments,
  indicesSchema,
  type Label,
  type Logs,
  type Moments,
  matrixSchema,
  type Parts,
  type Summary,
  summarySchema,
  vectorSchema,
} from "./saved/summary.ts";
export { type ModelOption, modelOptions, type Settings } from "./settings.ts";
export type {
  Batch,
  BatchRequest,
  CodedCells,
  ColumnType,
  PackedTexts,
  ReadOptions,
  ResultBatch,
  ResultCells,
  ResultField,
  Table,
  TableColumn,
} from "./table.ts";
export * from "./task.ts";
