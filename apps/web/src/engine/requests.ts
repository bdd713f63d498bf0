import type {
  Chart,
  Job,
  JobInput,
  Note,
  Pictures,
  Place,
  ReadOptions,
  Report,
  TableColumn,
  Variable,
} from "@densitas/schemas";

/** The name of a worker that serves the page, rather than a pool. */
export const ENGINE_THREAD = "engine";

/** A file that the user gave. Its id stands for its content. */
export interface UserFile {
  readonly id: string;
  readonly name: string;
  readonly blob: Blob;
}

let filesMade = 0;

/** A file of this content. Text is its own id, so that making it again starts no new job. */
export function userFile(name: string, content: Blob | string): UserFile {
  if (typeof content === "string") return { id: content, name, blob: new Blob([content]) };
  return { id: String(++filesMade), name, blob: content };
}

export interface TableRequest {
  readonly file: UserFile;
  readonly read: ReadOptions;
}

/** A table's columns as they were understood, and its first rows as typed. */
export interface TableOutline {
  readonly columns: readonly TableColumn[];
  readonly rows: readonly (readonly string[])[];
  readonly notes: readonly Note[];
}

export type DecisionOptions = Pick<Job<"train">, "classPriors" | "costs" | "reject">;

export interface JobRequest {
  readonly job: JobInput;
  /** The files that the job names. */
  readonly files: readonly UserFile[];
  readonly pictures?: Pictures;
  /** Asked of a fitted density, without fitting it again. */
  readonly quantiles?: number[];
  /** Applied to a trained classifier, without training it again. */
  readonly decision?: DecisionOptions;
  /** Whether the answer should hold the model file. */
  readonly withModel?: boolean;
}

export interface JobAnswer<Kind extends Report = Report> {
  readonly report: Kind;
  readonly charts: readonly Chart[];
  readonly model?: Blob;
  /** Row-by-row results: all of them as CSV, and the first few by column. */
  readonly rows?: { readonly csv: Blob; readonly head: readonly ShownColumn[] };
}

export interface ShownColumn {
  readonly name: string;
  /** The key of the results that it belongs to; absent for the input's own columns. */
  readonly key?: string;
  readonly cells: readonly (string | number | boolean | null)[];
}

/** A model file, and what it is a model of. */
export interface ModelInUse {
  readonly file: UserFile;
  readonly variables: readonly Variable[];
  /** The name of its model and the weight of its rows, where the file tells. */
  readonly name?: string;
  readonly n?: number;
  /** Absent for a density. */
  readonly classes?: readonly string[];
}

/** An error, in a form that crosses between threads whole. */
export interface Failure {
  readonly message: string;
  readonly place: Place;
}
