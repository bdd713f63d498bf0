// The engine, off the page's thread. Every request is complete in itself, so a worker can be stopped at any time.
import { builtInCatalog, densityGallery, loadModel, type Outcome, runJob } from "@densitas/engine";
import { blobSource, csvTask, modelBytes, openTable, readJson, textsOf } from "@densitas/io";
import { type Chart, isFault, type ModelFile, type Progress, type ResultBatch, type Table } from "@densitas/schemas";
import { workerPool } from "@densitas/workers";
import { type FormRequest, modelForm } from "./forms.ts";
import type {
  Failure,
  JobAnswer,
  JobRequest,
  ModelInUse,
  ShownColumn,
  TableOutline,
  TableRequest,
  UserFile,
} from "./requests.ts";

const SHOWN_ROWS = 8;
/** More threads than this gain little, and each holds a copy of the engine. */
const MOST_THREADS = 8;
/** How long a pool's threads outlive their last job. */
const IDLE_MILLISECONDS = 5000;

const catalog = builtInCatalog();
const workers = workerPool({ script: location.href, size: Math.min(MOST_THREADS, navigator.hardwareConcurrency) });
let idle: number | undefined;
let onProgress: (progress: Progress) => void;
/** The files of the request at hand, which a kept outcome may also ask for. */
let files: readonly UserFile[] = [];

/** Keeps the last result, since a slider asks about the same table, or the same model, many times. */
function remembering<Value>(): (key: unknown, make: () => Promise<Value>) => Promise<Value> {
  let last: { key: string; value: Value } | undefined;
  return async (key, make) => {
    const text = JSON.stringify(key);
    if (last?.key !== text) last = { key: text, value: await make() };
    return last.value;
  };
}
const lastTable = remembering<Table>();
const lastOutcome = remembering<Outcome & Pick<JobAnswer, "rows">>();

function tableOf({ file, read }: TableRequest): Promise<Table> {
  const context = { workers, onProgress: (progress: Progress) => onProgress(progress) };
  return lastTable([file, read], () => openTable(blobSource(file.name, file.blob), read, context));
}

function fileNamed(name: string): UserFile {
  const file = files.find((each) => each.name === name);
  if (!file) throw new Error(`the job names ${name}, which it was not given`);
  return file;
}

function firstRows({ fields }: ResultBatch): ShownColumn[] {
  return fields.flatMap(({ key, columns }) =>
    columns.map(({ name, cells }) => ({
      name,
      key,
      cells: [...("ends" in cells ? textsOf(cells) : cells).slice(0, SHOWN_ROWS)],
    })),
  );
}

async function outcomeOf({ job }: JobRequest): Promise<Outcome & Pick<JobAnswer, "rows">> {
  const parts: Blob[] = [];
  let head: ShownColumn[] | undefined;
  const outcome = await runJob(job, {
    catalog,
    workers,
    onProgress: (progress) => onProgress(progress),
    openTable: (name, read) => tableOf({ file: fileNamed(name), read }),
    readJson: (name) => readJson(blobSource(name, fileNamed(name).blob)),
    async emit(batch) {
      parts.push(new Blob([csvTask.run({ batch, header: !head }) as Uint8Array<ArrayBuffer>]));
      head ??= firstRows(batch);
    },
  });
  // A spread would make the model file, which is costly and seldom wanted.
  return Object.assign(outcome, { rows: head && { head, csv: new Blob(parts, { type: "text/csv" }) } });
}

function outOfRange(option: string, message: string): Error {
  return Object.assign(new Error(message), { name: "DensitasError", code: "invalid-option", place: { option } });
}

const services = {
  form: async (request: FormRequest) => modelForm(catalog, request),

  async outline(request: TableRequest): Promise<TableOutline> {
    const table = await tableOf(request);
    const { columns } = table;
    for await (const batch of table.read({ texts: columns.map((_, index) => index) })) {
      const cells = batch.texts.map(textsOf);
      return {
        columns,
        rows: cells[0].slice(0, SHOWN_ROWS).map((_, row) => cells.map((column) => column[row])),
        notes: table.notes(),
      };
    }
    return { columns, rows: [], notes: table.notes() };
  },

  async model(file: UserFile): Promise<ModelInUse> {
    const content: ModelFile = Object(await readJson(blobSource(file.name, file.blob)));
    const model = loadModel(content);
    return {
      file,
      name: content.training?.settings.model,
      n: content.training?.n,
      variables: model.variables ?? [],
      classes: "classes" in model ? model.classes.map(String) : undefined,
    };
  },

  async densityCharts({ name, blob }: UserFile): Promise<Chart[]> {
    const content = Object(await readJson(blobSource(name, blob)));
    return densityGallery(loadModel(content, { type: "density" })).draw();
  },

  async job(request: JobRequest): Promise<JobAnswer> {
    const { job, decision, quantiles, pictures, withModel } = request;
    ({ files } = request);
    const first = await lastOutcome([job, files.filter(({ name }) => name !== decision?.costs)], () =>
      outcomeOf(request),
    );
    // These pass by the validation of a whole job.
    if (quantiles?.some((p) => !(p > 0 && p < 1))) throw outOfRange("quantiles", "a quantile lies between 0 and 1");
    const outcome =
      (await (quantiles ? first.withQuantiles?.(quantiles) : decision && first.redecide?.(decision))) ?? first;
    return {
      report: outcome.report,
      charts: outcome.gallery?.draw(pictures) ?? [],
      model: withModel
        ? new Blob([modelBytes("model.json", outcome.model) as BlobPart], { type: "application/json" })
        : undefined,
      rows: first.rows,
    };
  },
};

/** What the page can ask for, by name. */
export type Services = typeof services;

/** Answers one request of the page. */
export async function serve(
  name: keyof Services,
  request: never,
  report: typeof onProgress,
): Promise<{ value?: unknown; failure?: Failure }> {
  onProgress = report;
  clearTimeout(idle);
  try {
    return { value: await services[name](request) };
  } catch (error) {
    return {
      failure: isFault(error) ? { message: error.message, place: error.place } : { message: String(error), place: {} },
    };
  } finally {
    idle = self.setTimeout(workers.close, IDLE_MILLISECONDS);
  }
}

/** The one function that a worker offers. */
export type Serve = typeof serve;
