import type { Job, ModelFile, Progress, ReadOptions, Report, ResultBatch, Table, Workers } from "@densitas/schemas";
import type { Catalog } from "./catalog/catalog.ts";
import type { Gallery } from "./pictures/picture.ts";

/** What an app lends to a job: its files, a place for row-by-row results, and its threads. */
export interface JobContext {
  readonly catalog: Catalog;
  openTable(name: string, options: ReadOptions): Promise<Table>;
  readJson(name: string): Promise<unknown>;
  /** Takes the results of `predict`, `score` and `sample`. The job waits for it, so memory stays bounded. */
  emit(batch: ResultBatch): Promise<void>;
  readonly workers?: Workers;
  onProgress?(progress: Progress): void;
}

/** What a job gives. */
export interface Outcome<Kind extends Report = Report> {
  readonly report: Kind;
  /** The model that it made, ready to be saved. */
  readonly model?: ModelFile;
  readonly gallery?: Gallery;
  /** For a fitted density: the outcome with these quantiles and without diagnostics, without fitting again. */
  withQuantiles?(quantiles: Job<"fit">["quantiles"]): Promise<Outcome<Kind>>;
  /** For a trained classifier: the outcome under other priors, costs or reject threshold, without training again. */
  redecide?(options: Pick<Job<"train">, "classPriors" | "costs" | "reject">): Promise<Outcome<Kind>>;
}
